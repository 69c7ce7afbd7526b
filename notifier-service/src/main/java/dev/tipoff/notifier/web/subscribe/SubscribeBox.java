package dev.tipoff.notifier.web.subscribe;

import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.web.editor.AlertEditor;
import dev.tipoff.notifier.web.editor.AlertForm;
import dev.tipoff.notifier.web.editor.FormChoices;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.notifier.web.page.Pages;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.DayOfWeek;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The short form that a publisher frames on their own page. It is on where {@code tipoff.pages.embed-origins} names a site. */
@Path("/" + Links.EMBED)
@PermitAll
public class SubscribeBox {
    private final Pages pages;
    private final AlertEditor editor;
    private final Bodies bodies;
    private final AlertRequests requests;
    private final PageSettings settings;

    SubscribeBox(Pages pages, AlertEditor editor, Bodies bodies, AlertRequests requests, PageSettings settings) {
        this.pages = pages;
        this.editor = editor;
        this.bodies = bodies;
        this.requests = requests;
        this.settings = settings;
    }

    @GET
    public Uni<Response> show(HttpServerRequest http) {
        return serve(
                http,
                request -> box(request, editor.linked(request, settings.timeZone()), "", AlertEditor.Errors.NONE));
    }

    @POST
    public Uni<Response> submit(HttpServerRequest http) {
        return serve(
                http,
                request -> bodies.form(http).chain(fields -> {
                    AlertForm form = editor.submitted(request, fields, settings.timeZone(), null);
                    String typed = fields.get("email");
                    return requests.take(
                            request, Optional.empty(), typed, form, errors -> box(request, form, typed, errors));
                }));
    }

    private Uni<Response> serve(HttpServerRequest http, Function<PageRequest, Uni<Response>> answer) {
        return pages.serve(http, request -> {
            if (!pages.canEmbed()) {
                throw PageError.Kind.OFF.raise();
            }
            request.embed();
            return answer.apply(request);
        });
    }

    private static Uni<Response> box(PageRequest request, AlertForm form, String email, AlertEditor.Errors errors) {
        return request.respond(
                errors.any() ? 400 : 200,
                request.page("box")
                        .data("query", form.search().words())
                        .data("language", form.search().language())
                        .data("name", form.name())
                        .data("email", email)
                        .data("errors", errors)
                        .data("frequencies", FormChoices.frequencies(request.words(), form.frequency()))
                        .data("days", FormChoices.days(request.words(), Set.of(DayOfWeek.values())))
                        .data("zone", form.zone().getId())
                        .data("knownZones", FormChoices.ALL_ZONES));
    }
}

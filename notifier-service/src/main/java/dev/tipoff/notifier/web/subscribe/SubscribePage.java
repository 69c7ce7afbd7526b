package dev.tipoff.notifier.web.subscribe;

import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.web.editor.AlertEditor;
import dev.tipoff.notifier.web.editor.AlertForm;
import dev.tipoff.notifier.web.page.AddressField;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import dev.tipoff.notifier.web.page.Visitors.Visitor;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a reader tries a search and asks for an alert. Under a signed link, it is for the subscriber that that names. */
@Path("/" + Links.SUBSCRIBE)
@PermitAll
public class SubscribePage {
    private final Pages pages;
    private final AlertEditor editor;
    private final Links links;
    private final Visitors visitors;
    private final Bodies bodies;
    private final AlertRequests requests;
    private final PageSettings settings;

    SubscribePage(
            Pages pages,
            AlertEditor editor,
            Links links,
            Visitors visitors,
            Bodies bodies,
            AlertRequests requests,
            PageSettings settings) {
        this.pages = pages;
        this.editor = editor;
        this.links = links;
        this.visitors = visitors;
        this.bodies = bodies;
        this.requests = requests;
        this.settings = settings;
    }

    @GET
    public Uni<Response> show(HttpServerRequest http) {
        return open(null, http);
    }

    @GET
    @Path("/{token}")
    public Uni<Response> showSigned(@PathParam("token") String token, HttpServerRequest http) {
        return open(token, http);
    }

    @POST
    public Uni<Response> submit(HttpServerRequest http) {
        return take(null, http);
    }

    @POST
    @Path("/{token}")
    public Uni<Response> submitSigned(@PathParam("token") String token, HttpServerRequest http) {
        return take(token, http);
    }

    private Uni<Response> open(@Nullable String token, HttpServerRequest http) {
        return pages.serve(
                http,
                request -> visitor(token, request)
                        .chain(visitor -> editor.show(
                                request,
                                page(request, visitor, "")
                                        .data("guessZone", true)
                                        .data("switchTo", request.languages()),
                                editor.linked(request, settings.timeZone()),
                                AlertEditor.Errors.NONE)));
    }

    private Uni<Response> take(@Nullable String token, HttpServerRequest http) {
        return pages.serve(
                http,
                request -> bodies.form(http)
                        .chain(fields -> visitor(token, request).chain(visitor -> {
                            AlertForm form = editor.submitted(request, fields, settings.timeZone(), null);
                            if (AlertEditor.wantsFragment(http)) {
                                return editor.fragment(request, form);
                            }
                            String typed = fields.get("email");
                            Function<AlertEditor.Errors, Uni<Response>> showAgain =
                                    errors -> editor.show(request, page(request, visitor, typed), form, errors);
                            // Without scripts, Enter does the next thing: it previews until there is an address.
                            return AlertEditor.previewsOnly(fields)
                                            || (fields.get("do").equals("enter") && typed.isBlank())
                                    ? showAgain.apply(AlertEditor.Errors.NONE)
                                    : requests.take(request, visitor, typed, form, showAgain);
                        })));
    }

    private Uni<Optional<Visitor>> visitor(@Nullable String token, PageRequest request) {
        if (!pages.canSubscribe()) {
            throw PageError.Kind.OFF.raise();
        }
        return token == null
                ? Uni.createFrom().item(Optional.empty())
                : visitors.admit(request, links.subscribePass(token)).map(Optional::of);
    }

    private TemplateInstance page(PageRequest request, Optional<Visitor> visitor, String email) {
        return request.page("subscribe")
                .data(
                        "action",
                        visitor.map(each -> request.keepingLanguage(links.local(links.toSubscribe(each.pass()))))
                                .orElseGet(() -> request.path(Links.SUBSCRIBE)))
                .data("email", email)
                .data(
                        "knownAddress",
                        visitor.flatMap(Visitor::address)
                                .map(AddressField::masked)
                                .orElse(""));
    }
}

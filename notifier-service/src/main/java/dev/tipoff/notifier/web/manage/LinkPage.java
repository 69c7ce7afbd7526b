package dev.tipoff.notifier.web.manage;

import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.signup.SignUps;
import dev.tipoff.notifier.web.page.AddressField;
import dev.tipoff.notifier.web.page.ClientAddresses;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.TryLater;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;

/** "Mail me my link", for a reader who has none at hand. */
@Path("/" + Links.MANAGE)
@PermitAll
public class LinkPage {

    private final Pages pages;
    private final Bodies bodies;
    private final ClientAddresses clients;
    private final SignUps signUps;
    private final Clock clock;

    LinkPage(Pages pages, Bodies bodies, ClientAddresses clients, SignUps signUps, Clock clock) {
        this.clock = clock;
        this.pages = pages;
        this.bodies = bodies;
        this.clients = clients;
        this.signUps = signUps;
    }

    @GET
    public Uni<Response> show(HttpServerRequest http) {
        return pages.serve(
                http, request -> request.respond(200, page(request, "", "", "").data("switchTo", request.languages())));
    }

    @POST
    public Uni<Response> submit(HttpServerRequest http) {
        return pages.serve(
                http,
                request -> bodies.form(http).chain(form -> {
                    String typed = form.get("email");
                    AddressField field = AddressField.typed(typed, request.words());
                    return field.address()
                            .map(address -> signUps.mailLink(
                                            clients.of(http), address, request.publication(), request.chosenLanguage())
                                    .chain(retryAt -> retryAt.map(at -> TryLater.until(at, clock))
                                            .map(later -> request.respond(
                                                            200, page(request, typed, "", later.text(request.words())))
                                                    .map(later::of))
                                            .orElseGet(
                                                    () -> request.respond(200, request.sent("link", address.value())))))
                            .orElseGet(() -> request.respond(400, page(request, typed, field.error(), "")));
                }));
    }

    private static TemplateInstance page(PageRequest request, String email, String invalid, String refusal) {
        return request.page("link")
                .data("email", email)
                .data("invalid", invalid)
                .data("refusal", refusal);
    }
}

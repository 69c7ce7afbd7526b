package dev.tipoff.notifier.web.manage;

import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.signup.SignUps;
import dev.tipoff.notifier.web.page.AddressField;
import dev.tipoff.notifier.web.page.ClientAddresses;
import dev.tipoff.notifier.web.page.Pages;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** "Mail me my link", for a reader who has none at hand. */
@Path("/" + Links.MANAGE)
@PermitAll
public class LinkPage {

    private final Pages pages;
    private final Bodies bodies;
    private final ClientAddresses clients;
    private final SignUps signUps;

    LinkPage(Pages pages, Bodies bodies, ClientAddresses clients, SignUps signUps) {
        this.pages = pages;
        this.bodies = bodies;
        this.clients = clients;
        this.signUps = signUps;
    }

    @GET
    public Uni<Response> show() {
        return pages.serve(() -> pages.respond(200, page("", false)));
    }

    @POST
    public Uni<Response> submit(HttpServerRequest request) {
        return pages.serve(() -> bodies.form(request)
                .chain(form -> AddressField.typed(form.get("email"))
                        .map(address -> signUps.mailLink(clients.of(request), address)
                                .chain(accepted -> pages.sent(accepted, "link", address.value())))
                        .orElseGet(() -> pages.respond(400, page(form.get("email"), true)))));
    }

    private TemplateInstance page(String email, boolean invalid) {
        return pages.page("link").data("email", email).data("invalid", invalid);
    }
}

package dev.tipoff.notifier.web.subscribe;

import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.delivery.links.LinkGrant;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.signup.Confirmations;
import dev.tipoff.notifier.signup.SignUps;
import dev.tipoff.notifier.web.manage.AlertCards;
import dev.tipoff.notifier.web.manage.ChangeNotice;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.function.Function;

/** The second step of double opt-in. A mail scanner's GET must not pass for consent, so it takes a button. */
@Path("/" + Links.CONFIRM + "/{token}")
@PermitAll
public class ConfirmPage {

    private final Pages pages;
    private final Links links;
    private final Confirmations confirmations;
    private final SignUps signUps;
    private final AlertCards cards;
    private final Visitors visitors;

    ConfirmPage(
            Pages pages,
            Links links,
            Confirmations confirmations,
            SignUps signUps,
            AlertCards cards,
            Visitors visitors) {
        this.visitors = visitors;
        this.pages = pages;
        this.links = links;
        this.confirmations = confirmations;
        this.signUps = signUps;
        this.cards = cards;
    }

    @GET
    public Uni<Response> ask(@PathParam("token") String token, HttpServerRequest http) {
        return serve(token, http, confirmations::look);
    }

    @POST
    public Uni<Response> confirm(@PathParam("token") String token, HttpServerRequest http) {
        return serve(token, http, signUps::confirm);
    }

    private Uni<Response> serve(
            String token, HttpServerRequest http, Function<Confirmation, Uni<Confirmations.LinkState>> step) {
        return pages.serve(http, request -> {
            Confirmation link = links.confirmation(token).orElseThrow(PageError.Kind.BAD_LINK::raise);
            return visitors.readAs(request, link.publication(), link.subscriberId())
                    .chain(() -> step.apply(link))
                    .chain(state -> {
                        if (state instanceof Confirmations.Open open) {
                            if (open.pending().locale() != null) {
                                request.open(link.publication(), open.pending().locale());
                            }
                            return request.respond(
                                    200,
                                    request.page("confirm")
                                            .data(
                                                    "alert",
                                                    cards.of(open.pending().applyTo(open.alert()), request.words()))
                                            .data(
                                                    "email",
                                                    open.pending().address().value()));
                        }
                        if (state instanceof Confirmations.Confirmed confirmed) {
                            String home = links.local(links.toManage(LinkGrant.mailedTo(
                                    confirmed.subscriberId(), confirmed.address(), link.publication())));
                            return Uni.createFrom()
                                    .item((confirmed.active() ? ChangeNotice.CONFIRMED : ChangeNotice.UNCHANGED)
                                            .at(request, home));
                        }
                        throw PageError.Kind.OLD_CONFIRMATION.raise();
                    });
        });
    }
}

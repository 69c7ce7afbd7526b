package dev.tipoff.notifier.web.subscribe;

import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.delivery.links.LinkGrant;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.signup.OptIns;
import dev.tipoff.notifier.signup.SignUps;
import dev.tipoff.notifier.web.manage.AlertCards;
import dev.tipoff.notifier.web.manage.ChangeNotice;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.Pages;
import io.smallrye.mutiny.Uni;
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
    private final OptIns optIns;
    private final SignUps signUps;
    private final AlertCards cards;

    ConfirmPage(Pages pages, Links links, OptIns optIns, SignUps signUps, AlertCards cards) {
        this.pages = pages;
        this.links = links;
        this.optIns = optIns;
        this.signUps = signUps;
        this.cards = cards;
    }

    @GET
    public Uni<Response> ask(@PathParam("token") String token) {
        return serve(token, optIns::look);
    }

    @POST
    public Uni<Response> confirm(@PathParam("token") String token) {
        return serve(token, signUps::confirm);
    }

    private Uni<Response> serve(String token, Function<Confirmation, Uni<OptIns.LinkState>> step) {
        return pages.serve(() -> {
            Confirmation link = links.confirmation(token).orElseThrow(PageError.Kind.BAD_LINK::raise);
            return step.apply(link).chain(state -> {
                if (state instanceof OptIns.Open open) {
                    return pages.respond(
                            200,
                            pages.page("confirm")
                                    .data("alert", cards.of(open.alert()))
                                    .data("email", open.pending().address().value()));
                }
                if (state instanceof OptIns.Confirmed confirmed) {
                    String home =
                            links.local(links.toManage(LinkGrant.mailedTo(link.subscriberId(), confirmed.address())));
                    return Uni.createFrom().item(ChangeNotice.CONFIRMED.at(home));
                }
                throw PageError.Kind.OLD_CONFIRMATION.raise();
            });
        });
    }
}

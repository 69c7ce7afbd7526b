package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.delivery.brand.Editions;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors.Visitor;
import dev.tipoff.store.subscribers.Subscribers;
import dev.tipoff.store.suppressions.Suppressions;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;

/** A reader's list of alerts, and what concerns all of them. */
@Path("/" + Links.MANAGE + "/{token}")
@PermitAll
public class ManagePage {

    private final ManageAccess access;

    private final AlertCards cards;
    private final ReadersAlerts alerts;
    private final Subscribers subscribers;
    private final Suppressions suppressions;
    private final Editions editions;
    private final Links links;

    ManagePage(
            ManageAccess access,
            AlertCards cards,
            ReadersAlerts alerts,
            Subscribers subscribers,
            Suppressions suppressions,
            Editions editions,
            Links links) {
        this.links = links;
        this.access = access;

        this.cards = cards;
        this.alerts = alerts;
        this.subscribers = subscribers;
        this.suppressions = suppressions;
        this.editions = editions;
    }

    /** It lists the alerts of the link's publication, and says whether others send mail too. */
    @GET
    public Uni<Response> list(@PathParam("token") String token, HttpServerRequest http) {
        return access.serve(token, http, visit -> {
            Visitor visitor = visit.visitor();
            PageRequest request = visit.request();
            return Uni.combine()
                    .all()
                    .unis(reachable(visit), isSuppressed(visitor))
                    .withUni((all, suppressed) -> {
                        Optional<ChangeNotice> done =
                                ChangeNotice.of(Form.ofQuery(http)).map(notice -> notice.withAddress(suppressed));
                        return visit.show(request.page("manage")
                                .data("home", visit.home())
                                .data(
                                        "subscribeUrl",
                                        request.keepingLanguage(
                                                visitor.subscriber().isPresent()
                                                        ? visit.home() + "/new"
                                                        : links.local(links.toSubscribe(visitor.pass()))))
                                .data(
                                        "email",
                                        visitor.address()
                                                .map(EmailAddress::value)
                                                .orElse(""))
                                .data("suppressed", suppressed)
                                .data(
                                        "done",
                                        done.map(notice -> visit.words().of("done", notice))
                                                .orElse(""))
                                .data(
                                        "doneWell",
                                        done.filter(ChangeNotice::isGood).isPresent())
                                .data(
                                        "alerts",
                                        here(visit, all).stream()
                                                .map(alert -> cards.of(alert, visit.words()))
                                                .toList())
                                .data("elsewhere", elsewhere(visit, all))
                                .data(
                                        "ownLanguages",
                                        visitor.subscriber().isPresent() ? request.languages() : List.of())
                                .data(
                                        "canStop",
                                        all.stream().anyMatch(alert -> alert.status() != AlertStatus.UNSUBSCRIBED)));
                    });
        });
    }

    @GET
    @Path("/unsubscribe")
    public Uni<Response> askToStop(@PathParam("token") String token, HttpServerRequest http) {
        return access.serve(
                token,
                http,
                visit -> reachable(visit)
                        .chain(all -> visit.show(visit.ask("stop", List.of())
                                .data("elsewhere", elsewhere(visit, all))
                                .data("onlyHere", visit.request().publication().name()))));
    }

    /** With {@code publication}, in the form or the query, it keeps to the link's. */
    @POST
    @Path("/unsubscribe")
    public Uni<Response> stop(@PathParam("token") String token, HttpServerRequest http) {
        return access.serveForm(
                token,
                http,
                (visit, form) -> reachable(visit).chain(all -> {
                    boolean onlyHere =
                            !(form.get("publication") + Form.ofQuery(http).get("publication")).isEmpty()
                                    || visit.visitor().pass().confined();
                    return alerts.unsubscribe(onlyHere ? here(visit, all) : all, ReadersAlerts.ON_MANAGE_PAGE)
                            .map(stopped -> visit.after(onlyHere ? ChangeNotice.STOPPED_HERE : ChangeNotice.STOPPED));
                }));
    }

    @POST
    @Path("/language")
    public Uni<Response> chooseLanguage(@PathParam("token") String token, HttpServerRequest http) {
        return access.serveForm(token, http, (visit, form) -> {
            LanguageTag chosen = editions.in(
                            visit.request().publication(), LanguageTag.read(form.get("locale")).stream())
                    .orElseThrow(PageError.Kind.BAD_REQUEST::raise)
                    .words()
                    .language();
            return Each.run(
                            visit.visitor().subscriber().isPresent()
                                    ? visit.visitor().ids()
                                    : List.of(),
                            8,
                            id -> subscribers.putLocale(id, chosen))
                    .map(saved -> Pages.redirect(visit.home() + "?done=saved"));
        });
    }

    private Uni<List<Alert>> reachable(ManageAccess.Visit visit) {
        PublicationSet reach = visit.visitor().pass().reach();
        return alerts.all(visit.visitor().ids())
                .map(all -> all.stream()
                        .filter(alert -> reach.has(alert.publication()))
                        .toList());
    }

    private static List<Alert> here(ManageAccess.Visit visit, List<Alert> all) {
        return all.stream()
                .filter(alert -> alert.publication().equals(visit.request().publication()))
                .toList();
    }

    private static long elsewhere(ManageAccess.Visit visit, List<Alert> all) {
        return all.stream()
                .filter(alert -> alert.isWanted()
                        && !alert.publication().equals(visit.request().publication()))
                .count();
    }

    private Uni<Boolean> isSuppressed(Visitor visitor) {
        return visitor.address()
                .map(address -> suppressions.of(address).map(Optional::isPresent))
                .orElseGet(() -> Uni.createFrom().item(false));
    }
}

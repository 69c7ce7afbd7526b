package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.delivery.erasure.Erasures;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.Unsubscription;
import dev.tipoff.notifier.alerts.AlertWriter;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.api.subscribers.Exports;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors.Visitor;
import dev.tipoff.notifier.web.page.Words;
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
    private final Pages pages;
    private final Words words;
    private final Links links;
    private final AlertCards cards;
    private final ReadersAlerts alerts;
    private final AlertWriter writer;
    private final Suppressions suppressions;
    private final Exports exports;
    private final Erasures erasures;

    ManagePage(
            ManageAccess access,
            Pages pages,
            Words words,
            Links links,
            AlertCards cards,
            ReadersAlerts alerts,
            AlertWriter writer,
            Suppressions suppressions,
            Exports exports,
            Erasures erasures) {
        this.access = access;
        this.pages = pages;
        this.words = words;
        this.links = links;
        this.cards = cards;
        this.alerts = alerts;
        this.writer = writer;
        this.suppressions = suppressions;
        this.exports = exports;
        this.erasures = erasures;
    }

    @GET
    public Uni<Response> list(@PathParam("token") String token, HttpServerRequest request) {
        return access.serve(token, visit -> {
            Visitor visitor = visit.visitor();
            return Uni.combine()
                    .all()
                    .unis(alerts.all(visitor.id()), isSuppressed(visitor))
                    .withUni((own, suppressed) -> pages.respond(
                            200,
                            pages.page("manage")
                                    .data("home", visit.home())
                                    .data("subscribeUrl", links.local(links.toSubscribe(visitor.pass())))
                                    .data(
                                            "email",
                                            visitor.address()
                                                    .map(EmailAddress::value)
                                                    .orElse(""))
                                    .data("suppressed", suppressed)
                                    .data(
                                            "done",
                                            ChangeNotice.of(Form.ofQuery(request))
                                                    .map(done -> words.of("done", done))
                                                    .orElse(""))
                                    .data("alerts", own.stream().map(cards::of).toList())
                                    .data(
                                            "canStop",
                                            own.stream()
                                                    .anyMatch(alert -> alert.status() != AlertStatus.UNSUBSCRIBED))));
        });
    }

    @GET
    @Path("/unsubscribe")
    public Uni<Response> askToStop(@PathParam("token") String token) {
        return access.serve(token, visit -> access.ask(visit, "stop", List.of()));
    }

    @POST
    @Path("/unsubscribe")
    public Uni<Response> stop(@PathParam("token") String token) {
        return access.serve(
                token,
                visit -> writer.unsubscribe(Unsubscription.ofAll(visit.visitor().id()))
                        .map(stopped -> ChangeNotice.STOPPED.at(visit.home())));
    }

    @GET
    @Path("/export")
    public Uni<Response> export(@PathParam("token") String token) {
        return access.serve(
                token,
                visit -> exports.forReader(visit.visitor().id())
                        .map(export -> Pages.unshared(Response.ok(export, "application/json"))
                                .header("Content-Disposition", "attachment; filename=\"alerts.json\"")
                                .build()));
    }

    @GET
    @Path("/erase")
    public Uni<Response> askToErase(@PathParam("token") String token) {
        return access.serve(token, visit -> access.ask(visit, "erase", List.of()));
    }

    @POST
    @Path("/erase")
    public Uni<Response> erase(@PathParam("token") String token) {
        // The link dies with the first step, so the rest must outlast an outage and the reader's request.
        return access.serve(
                token,
                visit -> RetryPolicy.STANDARD
                        .with(() -> erasures.erase(visit.visitor().id()))
                        .memoize()
                        .indefinitely()
                        .chain(() -> pages.respond(200, pages.notice(words.say("erased"), words.say("erased_text")))));
    }

    private Uni<Boolean> isSuppressed(Visitor visitor) {
        return visitor.address()
                .map(address -> suppressions.of(address).map(Optional::isPresent))
                .orElseGet(() -> Uni.createFrom().item(false));
    }
}

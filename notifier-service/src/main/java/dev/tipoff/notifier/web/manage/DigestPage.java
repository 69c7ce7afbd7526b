package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.delivery.links.DigestLinks;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MatchSpan;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import io.quarkus.qute.TemplateData;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.stream.Stream;

/** The alerts of one digest, each with the way to its matches. A chat message has no room for so many links. */
@Path("/" + DigestLinks.PATH + "/{token}")
@PermitAll
public class DigestPage {

    @TemplateData
    public record Entry(String name, String link, long matches) {}

    private final Pages pages;
    private final Links links;
    private final DigestLinks digestLinks;
    private final Visitors visitors;
    private final Ledger ledger;
    private final AlertStore alerts;

    DigestPage(Pages pages, Links links, DigestLinks digestLinks, Visitors visitors, Ledger ledger, AlertStore alerts) {
        this.pages = pages;
        this.links = links;
        this.digestLinks = digestLinks;
        this.visitors = visitors;
        this.ledger = ledger;
        this.alerts = alerts;
    }

    @GET
    public Uni<Response> show(@PathParam("token") String token, HttpServerRequest http) {
        return pages.serve(http, request -> {
            DigestLinks.Target digest = digestLinks.target(token).orElseThrow(PageError.Kind.BAD_LINK::raise);
            return visitors.readAs(request, digest.destination().publication(), digest.subscriberId())
                    .chain(() -> ledger.read(digest.subscriberId(), digest.destination(), digest.window()))
                    .map(claim -> claim.map(Claim::plan).orElseThrow(PageError.Kind.OLD_LINK::raise))
                    .chain(plan -> SubscriberAlerts.load(alerts, plan.subscriberId(), plan.alertIds())
                            .chain(found -> request.respond(200, list(request, plan, found))));
        });
    }

    private TemplateInstance list(PageRequest request, DigestPlan plan, SubscriberAlerts found) {
        List<Entry> entries = plan.alerts().stream()
                .flatMap(tally -> Stream.ofNullable(found.byId().get(tally.alertId()))
                        .map(alert -> entry(request, plan, tally, alert)))
                .toList();
        long matches = entries.stream().mapToLong(Entry::matches).sum();
        return request.page("digest", request.words().say("matches_in_digest", matches))
                .data("entries", entries);
    }

    private Entry entry(PageRequest request, DigestPlan plan, DigestPlan.Tally tally, Alert alert) {
        long listed = plan.items().stream()
                .filter(item -> item.alertIds().contains(alert.id()))
                .count();
        return new Entry(
                ArticleView.label(alert),
                request.keepingLanguage(links.local(links.to(MatchSpan.of(plan, tally)))),
                listed + tally.more());
    }
}

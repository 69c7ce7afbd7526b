package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MatchSpan;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Recheck;
import dev.tipoff.store.history.DigestMatches;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All of an alert's matches in a digest's window, of which the digest listed only the newest. */
@Path("/" + Links.MATCHES + "/{token}")
@PermitAll
public class MatchesPage {

    private static final int PAGE_SIZE = 50;

    /** Elasticsearch pages no deeper than 10,000 results. */
    private static final int LAST_PAGE = 200;

    private final Pages pages;
    private final Links links;
    private final Visitors visitors;
    private final ReadersAlerts alerts;
    private final DigestMatches counted;
    private final Recheck recheck;
    private final ArticleSearch search;

    MatchesPage(
            Pages pages,
            Links links,
            Visitors visitors,
            ReadersAlerts alerts,
            DigestMatches counted,
            Recheck recheck,
            ArticleSearch search) {
        this.pages = pages;
        this.links = links;
        this.visitors = visitors;
        this.alerts = alerts;
        this.counted = counted;
        this.recheck = recheck;
        this.search = search;
    }

    @GET
    public Uni<Response> show(
            @PathParam("token") String token, @QueryParam("page") @Nullable String page, HttpServerRequest http) {
        int number = page != null && page.matches("[1-9]\\d{0,5}") ? Math.min(LAST_PAGE, Integer.parseInt(page)) : 1;
        return pages.serve(http, request -> {
            MatchSpan span = links.matchSpan(token).orElseThrow(PageError.Kind.BAD_LINK::raise);
            DigestMatches.Section section = span.section();
            return visitors.readAs(request, span.publication(), section.subscriberId())
                    .chain(() -> alerts.find(List.of(section.subscriberId()), section.alertId()))
                    .map(found -> found.orElseThrow(PageError.Kind.NO_ALERT::raise))
                    .chain(alert -> matches(alert, span, (number - 1) * PAGE_SIZE)
                            .chain(found -> request.respond(200, list(request, alert, found, number))));
        });
    }

    /** What the digest counted. Once that has expired, they are what the alert finds in that time now. */
    private Uni<ArticleSearch.Page> matches(Alert alert, MatchSpan span, int skip) {
        DigestMatches.Section section = span.section();
        return counted.get(section)
                .chain(kept -> kept.map(keys -> recheck.show(
                                        alert,
                                        span.publication(),
                                        keys.stream()
                                                .skip(skip)
                                                .limit(PAGE_SIZE)
                                                .toList())
                                .map(shown -> new ArticleSearch.Page(shown, keys.size())))
                        .orElseGet(
                                () -> search.alertedBetween(alert, section.since(), section.until(), skip, PAGE_SIZE)));
    }

    private static TemplateInstance list(PageRequest request, Alert alert, ArticleSearch.Page found, int number) {
        return request.page("matches", ArticleView.label(alert))
                .data("heading", request.words().say("matches_in_digest", found.total()))
                .data(
                        "stories",
                        found.articles().stream()
                                .map(excerpt -> ArticleView.of(
                                        excerpt, alert.schedule().zone(), List.of(alert), request.words()))
                                .toList())
                .data("previous", number - 1)
                .data("next", number < LAST_PAGE && (long) number * PAGE_SIZE < found.total() ? number + 1 : 0);
    }
}

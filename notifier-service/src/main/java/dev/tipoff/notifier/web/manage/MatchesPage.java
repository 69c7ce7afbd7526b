package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MatchSpan;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Words;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.store.alerts.AlertStore;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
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

    private final Words words;
    private final Pages pages;
    private final Links links;
    private final AlertStore alerts;
    private final ArticleSearch search;
    private final FieldLabels labels;

    MatchesPage(Words words, Pages pages, Links links, AlertStore alerts, ArticleSearch search, FieldLabels labels) {
        this.labels = labels;
        this.words = words;
        this.pages = pages;
        this.links = links;
        this.alerts = alerts;
        this.search = search;
    }

    @GET
    public Uni<Response> show(@PathParam("token") String token, @QueryParam("page") @Nullable String page) {
        int number = page != null && page.matches("[1-9]\\d{0,5}") ? Math.min(LAST_PAGE, Integer.parseInt(page)) : 1;
        return pages.serve(links.matchSpan(token)
                .map(span -> SubscriberAlerts.load(alerts, span.subscriberId(), List.of(span.alertId()))
                        .chain(own -> {
                            Alert alert = own.byId().get(span.alertId());
                            if (alert == null) {
                                throw PageError.Kind.NO_ALERT.raise();
                            }
                            return list(alert, span, number);
                        })));
    }

    private Uni<TemplateInstance> list(Alert alert, MatchSpan span, int number) {
        return search.alertedBetween(alert, span.from(), span.until(), (number - 1) * PAGE_SIZE, PAGE_SIZE)
                .map(found -> pages.template("matches")
                        .data("title", ArticleView.label(alert))
                        .data("heading", words.say("matches_in_digest", found.total()))
                        .data(
                                "stories",
                                found.articles().stream()
                                        .map(excerpt -> ArticleView.of(
                                                excerpt, alert.schedule().zone(), List.of(alert), labels))
                                        .toList())
                        .data("previous", number - 1)
                        .data(
                                "next",
                                number < LAST_PAGE && (long) number * PAGE_SIZE < found.total() ? number + 1 : 0));
    }
}

package dev.tipoff.notifier.web.status;

import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.deadletters.DeadLetters;
import dev.tipoff.notifier.metrics.CheckResults;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.store.hold.Hold;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.Instant;

@Path("/status")
public class StatusPage {

    private static final int LETTERS_LISTED = 3;

    private final Pages pages;
    private final CheckResults checks;
    private final Hold hold;
    private final Throughput throughput;
    private final Queues queues;
    private final DeadLetters deadLetters;
    private final FeedIndex feeds;
    private final BroadAlerts broadAlerts;
    private final Clock clock;
    private final CostlyAlerts costlyAlerts;

    StatusPage(
            Pages pages,
            CheckResults checks,
            Hold hold,
            Throughput throughput,
            Queues queues,
            DeadLetters deadLetters,
            FeedIndex feeds,
            BroadAlerts broadAlerts,
            Clock clock,
            CostlyAlerts costlyAlerts) {
        this.costlyAlerts = costlyAlerts;

        this.pages = pages;
        this.checks = checks;
        this.hold = hold;
        this.throughput = throughput;
        this.queues = queues;
        this.deadLetters = deadLetters;
        this.feeds = feeds;
        this.broadAlerts = broadAlerts;
        this.clock = clock;
    }

    @RolesAllowed(Scopes.STATUS_PAGE)
    @GET
    public Uni<Response> show(HttpServerRequest http) {
        PageRequest request = pages.forOperators(http);
        Instant now = clock.instant();
        return Uni.combine()
                .all()
                .unis(
                        checks.all(),
                        StatusSection.of("Cassandra", hold.state()),
                        StatusSection.of("Elasticsearch", throughput.in(now)),
                        StatusSection.of("Cassandra", throughput.out(now)),
                        StatusSection.of("Kafka", queues.standing()),
                        StatusSection.of("Kafka", queues.windows(now)),
                        StatusSection.of("Kafka or Cassandra", deadLetters.summaries(LETTERS_LISTED)),
                        StatusSection.of("Elasticsearch", feeds.all()),
                        Uni.combine()
                                .all()
                                .unis(
                                        StatusSection.of("Elasticsearch", broadAlerts.top()),
                                        StatusSection.of("Elasticsearch", costlyAlerts.top()))
                                .asTuple())
                .with((checked, held, in, out, standing, windows, letters, polled, alerts) -> new Overview(
                        now,
                        checked,
                        held,
                        in,
                        out,
                        standing,
                        windows,
                        letters,
                        polled,
                        alerts.getItem1(),
                        alerts.getItem2()))
                .chain(overview -> request.respond(
                        200,
                        request.template("status/overview.html")
                                .data("title", "Status")
                                .data("status", overview)));
    }
}

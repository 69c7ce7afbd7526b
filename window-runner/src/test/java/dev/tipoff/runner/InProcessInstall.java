package dev.tipoff.runner;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.install.Startup;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.core.stores.StoreMarks;
import dev.tipoff.delivery.alerts.AlertIndexRepair;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.delivery.pipeline.DeliveryPipeline;
import dev.tipoff.messaging.publish.MatchPublisher;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.search.client.Indices;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.store.alerts.AlertChange;
import dev.tipoff.store.cassandra.CassandraSchema;
import dev.tipoff.store.cassandra.CassandraSettings;
import dev.tipoff.store.subscribers.Subscribers;
import io.quarkus.test.common.QuarkusTestResource;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** An install whose stores are real, and in which nothing consumes: a test calls each step itself. */
@QuarkusTestResource(RunnerServers.class)
public abstract class InProcessInstall {
    @Inject
    protected Startup startup;

    @Inject
    protected TopicSchema topicSchema;

    @Inject
    protected Indices indices;

    @Inject
    protected CassandraSchema tables;

    @Inject
    protected StoreMarks marks;

    @Inject
    protected AlertIndexRepair alertIndex;

    @Inject
    protected AlertUpdates alerts;

    @Inject
    protected ArticleIndex articles;

    @Inject
    protected Subscribers subscribers;

    @Inject
    protected DeliveryPipeline pipeline;

    @Inject
    protected TestClock clock;

    @Inject
    protected MatchPublisher matchPublisher;

    @Inject
    CassandraSettings driver;

    @BeforeEach
    void install() {
        clock.reset();
        startup.await(List.of(topicSchema::install, indices::install, tables::install));
        startup.await(List.of(() -> marks.install().chain(alertIndex::install)));
        RunnerServers.inbox.onData(mail -> Reply.accept());
    }

    protected void subscribe(String reader, String query) {
        subscribe(reader, query, Schedule.hourly(ZoneOffset.UTC));
    }

    /** The alert's id is the reader's, a hyphen and the query. */
    protected void subscribe(String reader, String query, Schedule schedule) {
        subscribe(reader, query, schedule, AlertOptions.DEFAULT);
    }

    protected void subscribe(String reader, String query, Schedule schedule, AlertOptions options) {
        Alert alert = new Alert(
                reader + "-" + query,
                reader,
                QueryText.of(query),
                null,
                schedule,
                AlertStatus.ACTIVE,
                null,
                Instant.EPOCH,
                null,
                options);
        done(subscribers
                .put(reader, EmailAddress.parse(reader + "@example.org"))
                .chain(() -> alerts.write(List.of(AlertChange.create(alert)), "in a test")));
    }

    protected Uni<Boolean> index(String id, String title, String body) {
        return index(new Article(
                id,
                title,
                body,
                null,
                List.of(),
                List.of(),
                List.of(),
                null,
                null,
                null,
                null,
                null,
                false,
                false,
                ArticleFields.NONE,
                Publication.DEFAULT));
    }

    protected Uni<Boolean> index(Article article) {
        ArticleState.Receipt receipt =
                new ArticleState.Receipt(new NewsRecordId(clock.instant(), 0, 0), clock.instant());
        return articles.write(
                article,
                new ArticleState(
                        receipt.stamp(), null, "", false, false, receipt, receipt, ArticleState.FieldHistory.NONE),
                null);
    }

    protected Window ended(Frequency frequency, int hoursAgo) {
        return new Window(
                frequency, clock.instant().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(hoursAgo)));
    }

    protected Uni<Void> queue(Window window, String reader, String articleId, String alertId) {
        return matchPublisher.toWindow(
                window, new Match(reader, articleId, List.of(alertId), clock.instant(), false, Destination.MAIL));
    }

    protected CqlSession session() {
        URI node = URI.create("cql://" + driver.contactPoints().get(0));
        return CqlSession.builder()
                .addContactPoint(new InetSocketAddress(node.getHost(), node.getPort()))
                .withLocalDatacenter("datacenter1")
                .build();
    }

    protected static List<ReceivedMail> mailsTo(String reader) {
        return RunnerServers.inbox.mailsTo(reader + "@example.org");
    }

    protected static <T> T done(Uni<T> work) {
        return work.await().atMost(Duration.ofMinutes(3));
    }
}

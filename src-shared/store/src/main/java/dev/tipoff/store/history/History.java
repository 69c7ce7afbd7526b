package dev.tipoff.store.history;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import dev.tipoff.store.ledger.LedgerSettings;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was sent to a subscriber, held back or refused, when and why. It is kept for as long as the ledger. */
@Singleton
public class History {

    /** @param event tells it from the others of the same millisecond */
    public record Delivery(Instant at, String event, Outcome outcome, OutcomeSubject subject, String detail) {
        public boolean isWithin(PublicationSet publications) {
            return publications.has(subject.destination().publication());
        }
    }

    private static final int ARTICLES_A_ROW = 200;

    private final Cassandra cassandra;
    private final int ttl;

    History(Cassandra cassandra, LedgerSettings settings) {
        this.cassandra = cassandra;
        this.ttl = Math.toIntExact(settings.retention().toSeconds());
    }

    public Uni<Void> record(Instant at, Outcome outcome, OutcomeSubject subject, String detail) {
        return Each.run(rows(at, outcome, subject, detail), 1, cassandra::write);
    }

    public List<Call> rows(Instant at, Outcome outcome, OutcomeSubject subject, String detail) {
        return Each.slices(subject.articleIds(), ARTICLES_A_ROW).stream()
                .map(articleIds -> Call.of(
                        "history.put",
                        subject.subscriberId(),
                        at,
                        event(outcome, subject.destination(), articleIds),
                        subject.destination().key(),
                        outcome.name(),
                        subject.frequency().name(),
                        articleIds,
                        subject.alertIds(),
                        detail,
                        ttl))
                .toList();
    }

    /** Records a send if its sender died before it could. */
    public Uni<Void> recordIfMissing(Instant sentAt, OutcomeSubject subject) {
        return cassandra
                .first(
                        Call.of(
                                "history.has",
                                subject.subscriberId(),
                                sentAt,
                                event(Outcome.SENT, subject.destination(), subject.articleIds())),
                        row -> true)
                .chain(found ->
                        found.isPresent() ? Uni.createFrom().voidItem() : record(sentAt, Outcome.SENT, subject, ""));
    }

    public Uni<List<Delivery>> latest(String subscriberId, @Nullable String articleId, int limit) {
        return page(subscriberId, articleId, Instant.ofEpochMilli(Long.MAX_VALUE), "", limit);
    }

    /** Newest first, from just past the given time and event. */
    public Uni<List<Delivery>> page(
            String subscriberId, @Nullable String articleId, Instant before, String event, int limit) {
        Call call = articleId == null
                ? Call.of("history.page", subscriberId, before, event, limit)
                : Call.of("history.page-of-article", subscriberId, before, event, articleId, limit);
        return cassandra.list(call, row -> read(subscriberId, row));
    }

    /** The mails that the relay took in that span, newest first. A long digest has several rows, with the same time. */
    public Uni<List<Delivery>> mailsSent(String subscriberId, Instant from, Instant until) {
        return cassandra.all(Call.of("history.mails-sent", subscriberId, from, until), row -> read(subscriberId, row));
    }

    private static Delivery read(String subscriberId, Row row) {
        return new Delivery(
                requireNonNull(row.getInstant("at")),
                requireNonNull(row.getString("event")),
                Outcome.valueOf(requireNonNull(row.getString("outcome"))),
                new OutcomeSubject(
                        subscriberId,
                        Frequency.valueOf(requireNonNull(row.getString("frequency"))),
                        requireNonNull(row.getList("article_ids", String.class)),
                        requireNonNull(row.getList("alert_ids", String.class)),
                        new Destination(requireNonNull(row.getString("destination")))),
                requireNonNull(row.getString("detail")));
    }

    private static String event(Outcome outcome, Destination destination, List<String> articleIds) {
        return Sha256.key(outcome.name(), destination.key(), String.join("\n", articleIds))
                .substring(0, 12);
    }
}

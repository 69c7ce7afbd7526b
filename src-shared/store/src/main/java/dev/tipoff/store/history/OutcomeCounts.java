package dev.tipoff.store.history;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;
import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.BackgroundJob;
import dev.tipoff.core.flow.Each;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * Counts the outcomes of the whole install by the minute, those of short-lived drains too. Each process writes its own
 * running totals a moment later, so no send waits for them. A process that is killed loses the last two seconds.
 */
@Singleton
public class OutcomeCounts {

    public enum Kind {
        IMMEDIATE_MAIL,
        DIGEST_MAIL,
        WEBHOOK,
        HELD,
        DEFERRED,
        FAILED,
        /** A mail that came back for good, or whose mailbox the relay does not know. */
        BOUNCE,
        COMPLAINT,
        /** A bounce or a complaint that could not be tied to a mail of ours. */
        UNTIED_REPORT;

        /** For any outcome but a send, which its channel counts. */
        public static Kind ofUnsent(Outcome outcome) {
            return valueOf(outcome.status().toUpperCase(Locale.ROOT));
        }
    }

    public record Count(Instant minute, Kind kind, long count) {}

    private record Slot(Instant minute, Kind kind) {}

    private static final Logger LOG = Logger.getLogger(OutcomeCounts.class);

    private static final Duration STILL_COUNTED = Duration.ofMinutes(2);

    private final Cassandra cassandra;
    private final Clock clock;
    private final UUID process = UUID.randomUUID();
    private final Map<Slot, Long> totals = new ConcurrentHashMap<>();
    private final AtomicBoolean unsaved = new AtomicBoolean();

    OutcomeCounts(Cassandra cassandra, Clock clock) {
        this.cassandra = cassandra;
        this.clock = clock;
    }

    public void count(Kind kind) {
        totals.merge(new Slot(clock.instant().truncatedTo(ChronoUnit.MINUTES), kind), 1L, Long::sum);
        unsaved.set(true);
    }

    /** The counts of the minutes from this one on. They are kept for a day. */
    public Uni<List<Count>> since(Instant from) {
        Instant now = clock.instant();
        List<Instant> hours = Stream.iterate(
                        from.truncatedTo(ChronoUnit.HOURS),
                        hour -> !hour.isAfter(now),
                        hour -> hour.plus(Duration.ofHours(1)))
                .toList();
        return Each.map(
                        hours,
                        8,
                        hour -> cassandra.list(
                                Call.of("activity.sums", hour, from),
                                row -> new Count(
                                        requireNonNull(row.getInstant("minute")),
                                        Kind.valueOf(requireNonNull(row.getString("kind"))),
                                        row.getLong("total"))))
                .map(counts -> counts.stream().flatMap(List::stream).toList());
    }

    @Scheduled(every = "2s", concurrentExecution = SKIP)
    Uni<Void> saveChanges() {
        return unsaved.getAndSet(false)
                ? BackgroundJob.run(
                        "Saving the counts of outcomes",
                        () -> save().onFailure().invoke(() -> unsaved.set(true)))
                : Uni.createFrom().voidItem();
    }

    /** After the work in flight has finished. */
    void saveTheRest(
            @Observes(notifyObserver = Reception.IF_EXISTS) @Priority(Interceptor.Priority.LIBRARY_AFTER)
                    ShutdownEvent event) {
        save().onFailure()
                .invoke(OutcomeCounts::lost)
                .onFailure()
                .recoverWithNull()
                .subscribeAsCompletionStage()
                .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                .join();
    }

    private Uni<Void> save() {
        Instant closed = clock.instant().minus(STILL_COUNTED);
        return Each.run(Map.copyOf(totals).entrySet(), 4, entry -> {
            Slot slot = entry.getKey();
            long total = entry.getValue();
            // The write time grows with the total, so the latest wins in whichever order the writes arrive.
            long written = TimeUnit.SECONDS.toMicros(slot.minute().getEpochSecond()) + total;
            return cassandra
                    .write(Call.of(
                            "activity.put",
                            slot.minute().truncatedTo(ChronoUnit.HOURS),
                            slot.minute(),
                            slot.kind().name(),
                            process,
                            total,
                            written))
                    .invoke(() -> {
                        if (slot.minute().isBefore(closed)) {
                            totals.remove(slot, total);
                        }
                    });
        });
    }

    private static void lost(Throwable failure) {
        LOG.warnf("The status page will lack the latest deliveries: %s", failure);
    }
}

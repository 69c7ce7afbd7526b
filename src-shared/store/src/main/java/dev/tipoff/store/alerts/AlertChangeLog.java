package dev.tipoff.store.alerts;

import static java.util.Objects.requireNonNull;

import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The ids of the alerts that are about to be written, so that the index can be repaired if their writer dies. */
@Singleton
public class AlertChangeLog {

    private record Entry(UUID at, List<String> alertIds, boolean settled) {}

    /** Longer than the two requests that follow an entry may take. It is measured on Cassandra's clock. */
    private static final Duration IN_FLIGHT = Duration.ofSeconds(30);

    private final Cassandra cassandra;

    AlertChangeLog(Cassandra cassandra) {
        this.cassandra = cassandra;
    }

    Uni<Void> add(List<String> alertIds) {
        return alertIds.isEmpty()
                ? Uni.createFrom().voidItem()
                : cassandra.write(Call.of("alert-changes.put", alertIds));
    }

    /** Hands over the entries whose writes have ended, oldest first, and removes those that the step has dealt with. */
    public Uni<Void> workOff(Function<Set<String>, Uni<Void>> step) {
        return Uni.createFrom()
                .deferred(() -> oldest().call(
                                entries -> entries.isEmpty() ? Uni.createFrom().voidItem() : handle(entries, step)))
                .repeat()
                .until(List::isEmpty)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<List<Entry>> oldest() {
        return cassandra
                .list(
                        Call.of("alert-changes.oldest"),
                        row -> new Entry(
                                requireNonNull(row.getUuid("at")),
                                requireNonNull(row.getList("alert_ids", String.class)),
                                row.getLong("now") - row.getLong("written") > IN_FLIGHT.toMillis()))
                .map(entries -> entries.stream().takeWhile(Entry::settled).toList());
    }

    /** They are removed as a range, which leaves no tombstone for each. */
    private Uni<Void> handle(List<Entry> entries, Function<Set<String>, Uni<Void>> step) {
        return step.apply(entries.stream()
                        .flatMap(entry -> entry.alertIds().stream())
                        .collect(Collectors.toSet()))
                .chain(() -> cassandra.write(Call.of(
                        "alert-changes.delete", entries.get(entries.size() - 1).at())));
    }
}

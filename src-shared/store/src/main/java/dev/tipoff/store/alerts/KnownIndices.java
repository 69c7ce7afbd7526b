package dev.tipoff.store.alerts;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import dev.tipoff.store.cassandra.RecentSuccess;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.Set;

/**
 * The alert indices that were made from this keyspace's alerts, or that those were moved from. Any other, such as one
 * restored from a snapshot, is out of date. While there is none, the alerts are not here yet.
 */
@Singleton
public class KnownIndices {

    private final Cassandra cassandra;
    private final RecentSuccess any;

    KnownIndices(Cassandra cassandra) {
        this.cassandra = cassandra;
        this.any = new RecentSuccess(() -> all().invoke(ids -> {
                    if (ids.isEmpty()) {
                        throw Outage.missing(
                                cassandra.name(), "alerts yet: a notifier has to move them there from the alert index");
                    }
                })
                .replaceWithVoid());
    }

    public Uni<Set<String>> all() {
        return cassandra
                .all(Call.of("alert-indices.get"), row -> requireNonNull(row.getString("id")))
                .map(Set::copyOf);
    }

    public Uni<Void> add(String indexId) {
        return cassandra.write(Call.of("alert-indices.put", indexId));
    }

    /** Whether readers have been here before any alert was, which is so in a released install alone. */
    public Uni<Boolean> hasSubscribersAlone() {
        return all().chain(ids -> ids.isEmpty()
                ? cassandra.first(Call.of("subscribers.any"), row -> true).map(Optional::isPresent)
                : Uni.createFrom().item(false));
    }

    public Uni<Void> requireAny() {
        return any.require();
    }
}

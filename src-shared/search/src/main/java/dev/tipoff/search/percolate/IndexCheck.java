package dev.tipoff.search.percolate;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.Stored;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/**
 * Finds an index that is closed or read-only, and a cluster that does not percolate. An index that is missing is
 * reported by whatever can bring it back.
 */
@Singleton
public class IndexCheck implements OperationalCheck {

    /** No document has this revision, so the write changes nothing, and fails as any other would. */
    private static final Bulk.Write PROBE = new Bulk.Write("\u001f", new Stored.Revision(0, Long.MAX_VALUE), null);

    private final Elasticsearch cluster;
    private final Indices indices;

    public IndexCheck(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
    }

    /** Fails with an {@link Outage} where {@code search.allow_expensive_queries} is off, once there is an alert index. */
    public Uni<Void> requirePercolation() {
        return indices.alertFormat()
                .chain(format -> cluster.count(indices.alerts(), PercolateQuery.of(format, SearchJson.object())))
                .replaceWithVoid()
                .onFailure(Outage::isMissing)
                .recoverWithNull();
    }

    @Override
    public String name() {
        return "indices";
    }

    @Override
    public Uni<List<String>> problems() {
        return Each.map(
                        List.of(
                                problem(
                                        requirePercolation(),
                                        "Nothing can be matched",
                                        "Set search.allow_expensive_queries to true."),
                                writable(indices.alertWrites(), "Alerts cannot be saved"),
                                writable(indices.articles(), "Articles cannot be stored, so matching waits"),
                                writable(indices.feeds(), "Feeds are not polled")),
                        1,
                        probe -> probe)
                .map(found -> found.stream().flatMap(Optional::stream).toList());
    }

    private Uni<Optional<String>> writable(String alias, String effect) {
        return problem(
                Bulk.write(cluster, alias, List.of(PROBE), false)
                        .invoke(results -> results.get(0).orThrow()),
                effect,
                "Open the index, lift its block, or free disk space.");
    }

    private static Uni<Optional<String>> problem(Uni<?> probe, String effect, String remedy) {
        return probe.replaceWith(Optional.<String>empty())
                .onFailure(Outage.class)
                .recoverWithItem(failure -> Outage.isMissing(failure)
                        ? Optional.empty()
                        : Optional.of(effect + ". " + failure.getMessage() + " " + remedy));
    }
}

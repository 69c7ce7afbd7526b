package dev.tipoff.search.alerts;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.WriteResult;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the alerts that were deleted after they had been copied. A delete leaves nothing to search for, but the copy
 * has all that the original has, so a stretch of ids holds leftovers exactly where the copy has more in it.
 */
final class DeletedAlerts {
    /** The ids after one, up to and with another. Either end may be open. */
    private record IdRange(@Nullable String after, @Nullable String last) {
        JsonNode query() {
            return SearchJson.object(
                    "range",
                    SearchJson.object("id", SearchJson.object().put("gt", after).put("lte", last)));
        }
    }

    private static final int STRETCH = 2000;
    private static final IdRange ALL = new IdRange(null, null);

    private final Elasticsearch cluster;
    private final String original;
    private final String copy;
    private final List<IdRange> ranges = Collections.synchronizedList(new ArrayList<>());

    DeletedAlerts(Elasticsearch cluster, String original, String copy) {
        this.cluster = cluster;
        this.original = original;
        this.copy = copy;
    }

    /** Cuts the ids into stretches, so that a later search for leftovers reads few of them. */
    Uni<Void> survey() {
        return pages(ALL)
                .filter(ids -> ids.size() == STRETCH)
                .map(ids -> ids.get(STRETCH - 1))
                .collect()
                .asList()
                .invoke(ends -> {
                    String after = null;
                    for (String end : ends) {
                        ranges.add(new IdRange(after, end));
                        after = end;
                    }
                    ranges.add(new IdRange(after, null));
                })
                .replaceWithVoid();
    }

    Uni<Void> delete() {
        return ifSurplus(ALL, () -> Each.run(ranges, 4, range -> ifSurplus(range, () -> deleteIn(range))));
    }

    Uni<Void> requireNone() {
        return surplus(ALL)
                .invoke(surplus -> {
                    if (surplus != 0) {
                        throw new IllegalStateException("The new index differs from the old by " + surplus + " alerts");
                    }
                })
                .replaceWithVoid();
    }

    private Uni<Void> ifSurplus(IdRange range, Supplier<Uni<Void>> step) {
        return surplus(range)
                .chain(surplus -> surplus > 0 ? step.get() : Uni.createFrom().voidItem());
    }

    private Uni<Long> surplus(IdRange range) {
        return Uni.combine()
                .all()
                .unis(cluster.count(copy, range.query()), cluster.count(original, range.query()))
                .with((inCopy, inOriginal) -> inCopy - inOriginal);
    }

    private Uni<Void> deleteIn(IdRange range) {
        return pages(range)
                .call(ids -> ids(original, SearchJson.ids(ids))
                        .map(Set::copyOf)
                        .chain(kept -> Bulk.write(
                                        cluster,
                                        AlertGenerations.writeAlias(copy),
                                        ids.stream()
                                                .filter(id -> !kept.contains(id))
                                                .map(id -> new Bulk.Write(id, null, null))
                                                .toList(),
                                        true)
                                .invoke(results -> results.forEach(WriteResult::orThrow))))
                .onItem()
                .ignoreAsUni();
    }

    private Multi<List<String>> pages(IdRange range) {
        return Multi.createBy()
                .repeating()
                .<AtomicReference<IdRange>, List<String>>uni(
                        () -> new AtomicReference<>(range),
                        left -> ids(copy, requireNonNull(left.get()).query()).invoke(ids -> {
                            if (!ids.isEmpty()) {
                                left.set(new IdRange(ids.get(ids.size() - 1), range.last()));
                            }
                        }))
                .whilst(ids -> ids.size() == STRETCH);
    }

    /** The sort values are the ids, so no document has to be read. */
    private Uni<List<String>> ids(String index, JsonNode query) {
        ObjectNode search = SearchJson.object("query", query)
                .put("size", STRETCH)
                .put("track_total_hits", false)
                .put("stored_fields", "_none_");
        search.putArray("sort").add("id");
        return cluster.search(index, search)
                .map(answer -> SearchJson.hits(answer)
                        .map(hit -> hit.at("/sort/0").asText())
                        .toList());
    }
}

package dev.tipoff.search.lists;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.match.Lists;
import dev.tipoff.core.match.PreparedList;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.query.NamedList;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gives the lists as they are this moment. It asks each time whether any has changed, and keeps those that have not. */
@Singleton
public class ListIndex {
    private final Elasticsearch cluster;
    private final Indices indices;

    /** One call at a time, so the fields below need no lock. Its request is a test of the names that are wanted. */
    private final Coalescer<Predicate<String>, Lists> loads =
            new Coalescer<>(1, Integer.MAX_VALUE, any -> "", this::load);

    private final Map<String, PreparedList> byRevision = new HashMap<>();
    private Map<String, String> revisions = Map.of();
    private String digest = "";

    public ListIndex(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
    }

    public Uni<Lists> all() {
        return loads.ask(any -> true);
    }

    /** One that has been deleted is empty. */
    public Uni<Lists> named(Set<String> names) {
        return names.isEmpty()
                ? Uni.createFrom().item(Lists.NONE)
                : loads.ask(names::contains)
                        // What follows may go through 10,000 entries, on a thread that no other answer should wait for.
                        .emitOn(Infrastructure.getDefaultExecutor())
                        .map(found -> Lists.of(names.stream()
                                .map(name -> found.byName()
                                        .getOrDefault(name, new PreparedList(new NamedList(name, false, List.of()))))
                                .toList()));
    }

    /** The query with the lists that it uses. */
    public Uni<PreparedQuery> supply(PreparedQuery query) {
        return named(query.listNames()).map(query::with);
    }

    private Uni<List<Lists>> load(List<Predicate<String>> requests) {
        return get(List.of(ListDocuments.CATALOGUE), ListDocuments.DIGEST)
                .chain(found -> ListDocuments.digest(found.get(0)).equals(digest)
                        ? Uni.createFrom().voidItem()
                        : readCatalogue())
                .chain(() -> get(
                        revisionsOf(name -> requests.stream().anyMatch(wanted -> wanted.test(name)))
                                .filter(revision -> !byRevision.containsKey(revision))
                                .toList(),
                        "*"))
                .map(documents -> {
                    documents.forEach(list ->
                            byRevision.put(list.path("_id").asText(), new PreparedList(ListDocuments.read(list))));
                    return requests.stream()
                            .map(wanted -> Lists.of(
                                    revisionsOf(wanted).map(byRevision::get).toList()))
                            .toList();
                });
    }

    private Uni<Void> readCatalogue() {
        return get(List.of(ListDocuments.CATALOGUE), "*")
                .invoke(found -> {
                    revisions = ListDocuments.revisions(found.get(0));
                    digest = ListDocuments.digest(found.get(0));
                    byRevision.keySet().retainAll(Set.copyOf(revisions.values()));
                })
                .replaceWithVoid();
    }

    private Stream<String> revisionsOf(Predicate<String> wanted) {
        return revisions.entrySet().stream()
                .filter(list -> wanted.test(list.getKey()))
                .map(Map.Entry::getValue);
    }

    private Uni<List<JsonNode>> get(List<String> ids, String fields) {
        return cluster.get(indices.lists(), ids, fields).invoke(documents -> {
            if (!documents.stream().allMatch(ListDocuments::exists)) {
                throw Outage.of(
                        cluster.name(),
                        indices.lists() + " lacks a list, until a notifier has copied it from Cassandra");
            }
        });
    }
}

package dev.tipoff.search.feeds;

import static dev.tipoff.search.feeds.FeedDocument.STATE_COPY;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.Stored;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the state of each polled feed, where every instance of the percolator and the status page can find it. */
@Singleton
public class FeedIndex {

    /** @param claimedUntil an instance is polling the feed, and is taken for dead after this time */
    public record Entry(
            FeedState state, FeedSnapshot memory, @Nullable Instant claimedUntil) {}

    /** @param unknownSince when an instance found that it lacks the feed, unless another has contradicted that */
    public record Listed(FeedState state, @Nullable Instant unknownSince) {}

    /** Several times what an instance that has a feed needs to say so. */
    private static final Duration UNCONTRADICTED = Duration.ofSeconds(30);

    private final Elasticsearch cluster;
    private final Indices indices;
    private final FeedDefinitions definitions;
    private final Clock clock;

    FeedIndex(Elasticsearch cluster, Indices indices, FeedDefinitions definitions, Clock clock) {
        this.cluster = cluster;
        this.indices = indices;
        this.definitions = definitions;
        this.clock = clock;
    }

    /** In the order of their names, and without those that were deleted or that no running instance has in its settings. */
    public Uni<List<FeedState>> all() {
        return definitions.all().chain(saved -> {
            Set<String> names = saved.stream().map(feed -> feed.value().name()).collect(toSet());
            return search(SearchJson.exists("name"))
                    .map(feeds -> feeds.stream()
                            .filter(feed -> isInSettings(feed)
                                    || names.contains(feed.state().name()))
                            .map(Listed::state)
                            .toList());
        });
    }

    /** Those that a running instance has in its settings, in the order of their names. */
    public Uni<List<FeedState>> inSettings() {
        return fromSettings(SearchJson.exists("name"))
                .map(feeds -> feeds.stream()
                        .filter(this::isInSettings)
                        .map(Listed::state)
                        .toList());
    }

    /** Of those that have been polled. */
    public Uni<List<FeedState>> named(Collection<String> names) {
        return search(SearchJson.terms("name", names))
                .map(feeds -> feeds.stream().map(Listed::state).toList());
    }

    /** Also those that no instance knows any more. */
    public Uni<List<Listed>> allBut(Collection<String> names) {
        return search(SearchJson.filter(List.of(SearchJson.exists("name")), List.of(SearchJson.terms("name", names))));
    }

    public boolean isUnknownToAll(Listed feed) {
        return feed.unknownSince() != null
                && feed.unknownSince().plus(UNCONTRADICTED).isBefore(clock.instant());
    }

    private boolean isInSettings(Listed feed) {
        return feed.state().isFromSettings() && !isUnknownToAll(feed);
    }

    /** In the order of their names. */
    private Uni<List<Listed>> search(JsonNode query) {
        return Uni.combine()
                .all()
                .unis(fromSettings(query), fromApi(query))
                .with((some, others) -> Stream.concat(some.stream(), others.stream())
                        .sorted(Comparator.comparing(feed -> feed.state().name()))
                        .toList());
    }

    private Uni<List<Listed>> fromSettings(JsonNode query) {
        ObjectNode search =
                SearchJson.object("query", SearchJson.filter(List.of(query), List.of(SearchJson.exists(STATE_COPY))));
        search.set("_source", SearchJson.strings(List.of("name", "state")));
        return SortedSearch.all(
                cluster, indices.feeds(), search, "name", hit -> FeedDocument.listed(hit.path("_source")));
    }

    private Uni<List<Listed>> fromApi(JsonNode query) {
        ObjectNode search =
                SearchJson.object("query", SearchJson.filter(List.of(query, SearchJson.exists(STATE_COPY)), List.of()));
        search.put("stored_fields", "_none_").set("docvalue_fields", SearchJson.strings(List.of(STATE_COPY)));
        return SortedSearch.all(
                cluster,
                indices.feeds(),
                search,
                "name",
                hit -> FeedDocument.listed(JsonInput.parse(
                        hit.path("fields").path(STATE_COPY).path(0).asText())));
    }

    public Uni<Optional<Stored<Entry>>> find(String name) {
        return find(List.of(name)).map(found -> found.stream().findFirst());
    }

    public Uni<List<Stored<Entry>>> find(List<String> names) {
        return cluster.get(indices.feeds(), names, "name,state,memory")
                .map(documents -> documents.stream()
                        .filter(document -> document.path("found").asBoolean())
                        .map(document -> Stored.of(FeedDocument.entry(document.path("_source")), document))
                        .toList());
    }

    /**
     * The lists show it within a second.
     *
     * @param replaces the revision that was read, or nothing where the feed is taken to be new
     * @return false if that is not how things stand any more
     */
    public Uni<Boolean> write(Entry entry, Stored.@Nullable Revision replaces) {
        return write(new Bulk.Write(entry.state().name(), replaces, FeedDocument.of(entry, null)), false);
    }

    /** It gives way to any other write, each of which clears the time as well. */
    public Uni<Void> setUnknownSince(String name, @Nullable Instant time) {
        return find(name)
                .chain(found -> found.map(stored -> write(
                                        new Bulk.Write(name, stored.revision(), FeedDocument.of(stored.value(), time)),
                                        true)
                                .replaceWithVoid())
                        .orElse(Uni.createFrom().voidItem()));
    }

    public Uni<Void> forget(String name) {
        return write(new Bulk.Write(name, Bulk.ANY, null), true).replaceWithVoid();
    }

    private Uni<Boolean> write(Bulk.Write write, boolean refresh) {
        return Bulk.write(cluster, indices.feeds(), List.of(write), refresh)
                .map(outcomes -> outcomes.get(0).orThrow());
    }
}

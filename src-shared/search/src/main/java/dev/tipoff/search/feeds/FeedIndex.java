package dev.tipoff.search.feeds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the state of each polled feed, where every instance of the percolator and the status page can find it. */
@Singleton
public class FeedIndex {

    /** @param claimedUntil an instance is polling the feed, and is taken for dead after this time */
    public record Entry(
            FeedState state, FeedSnapshot memory, @Nullable Instant claimedUntil) {}

    /** @param unknownSince when an instance found that its settings lack the feed, unless another has contradicted that */
    public record Listed(FeedState state, @Nullable Instant unknownSince) {}

    /** Several times what an instance that has a feed needs to say so. */
    private static final Duration UNCONTRADICTED = Duration.ofSeconds(30);

    private static final int MOST_FEEDS = 10_000;

    private final Elasticsearch cluster;
    private final Indices indices;
    private final Clock clock;

    FeedIndex(Elasticsearch cluster, Indices indices, Clock clock) {
        this.cluster = cluster;
        this.indices = indices;
        this.clock = clock;
    }

    /** In the order of their names, and without those that no running instance has in its settings. */
    public Uni<List<FeedState>> all() {
        return withUnknown()
                .map(feeds -> feeds.stream()
                        .filter(feed -> !isUnknownToAll(feed))
                        .map(Listed::state)
                        .toList());
    }

    public boolean isUnknownToAll(Listed feed) {
        return feed.unknownSince() != null
                && feed.unknownSince().plus(UNCONTRADICTED).isBefore(clock.instant());
    }

    public Uni<List<Listed>> withUnknown() {
        ObjectNode search = SearchJson.object().put("size", MOST_FEEDS).put("sort", "name");
        search.set("_source", SearchJson.strings(List.of("name", "state")));
        return cluster.search(indices.feeds(), search)
                .map(answer -> SearchJson.hits(answer)
                        .map(hit -> new Listed(
                                state(hit.path("_source")), SearchJson.time(hit.at("/_source/state/unknownSince"))))
                        .toList());
    }

    public Uni<Optional<Stored<Entry>>> find(String name) {
        return cluster.get(indices.feeds(), List.of(name), "name,state,memory")
                .map(documents -> documents.stream()
                        .filter(document -> document.path("found").asBoolean())
                        .map(document -> Stored.of(entry(document.path("_source")), document))
                        .findFirst());
    }

    /**
     * @param replaces the revision that was read, or nothing where the feed is taken to be new
     * @return false if that is not how things stand any more
     */
    public Uni<Boolean> write(Entry entry, Stored.@Nullable Revision replaces) {
        return write(new Bulk.Write(entry.state().name(), replaces, document(entry)));
    }

    /** It gives way to any other write, each of which clears the time as well. */
    public Uni<Void> setUnknownSince(String name, @Nullable Instant time) {
        return find(name)
                .chain(found -> found.map(stored -> {
                            ObjectNode document = document(stored.value());
                            SearchJson.putTime(document.withObjectProperty("state"), "unknownSince", time);
                            return write(new Bulk.Write(name, stored.revision(), document))
                                    .replaceWithVoid();
                        })
                        .orElse(Uni.createFrom().voidItem()));
    }

    public Uni<Void> forget(String name) {
        return write(new Bulk.Write(name, Bulk.ANY, null)).replaceWithVoid();
    }

    private Uni<Boolean> write(Bulk.Write write) {
        return Bulk.write(cluster, indices.feeds(), List.of(write), true)
                .map(outcomes -> outcomes.get(0).orThrow());
    }

    private static ObjectNode document(Entry entry) {
        FeedState state = entry.state();
        ObjectNode document = SearchJson.object().put("name", state.name());
        ObjectNode polls = document.putObject("state")
                .put("origin", state.origin())
                .put("lastError", state.lastError())
                .put("items", state.items())
                .put("skipped", state.skipped());
        SearchJson.putTime(polls, "lastPoll", state.lastPoll());
        SearchJson.putTime(polls, "lastSuccess", state.lastSuccess());
        SearchJson.putTime(polls, "claimedUntil", entry.claimedUntil());
        FeedSnapshot memory = entry.memory();
        ArrayNode items = document.putObject("memory")
                .put("urlHash", memory.urlHash())
                .put("settingsHash", memory.settingsHash())
                .put("etag", memory.etag())
                .put("lastModified", memory.lastModified())
                .putArray("items");
        memory.items()
                .forEach(item -> items.addObject()
                        .put("key", item.key())
                        .put("articleId", item.articleId())
                        .put("contentHash", item.contentHash()));
        return document;
    }

    private static Entry entry(JsonNode source) {
        JsonNode memory = source.path("memory");
        return new Entry(
                state(source),
                new FeedSnapshot(
                        memory.path("urlHash").asText(),
                        memory.path("settingsHash").asText(),
                        memory.path("etag").textValue(),
                        memory.path("lastModified").textValue(),
                        memory.path("items")
                                .valueStream()
                                .map(item -> new FeedSnapshot.Item(
                                        item.path("key").asText(),
                                        item.path("articleId").asText(),
                                        item.path("contentHash").asText()))
                                .toList()),
                SearchJson.time(source.at("/state/claimedUntil")));
    }

    private static FeedState state(JsonNode source) {
        JsonNode state = source.path("state");
        return new FeedState(
                source.path("name").asText(),
                state.path("origin").asText(),
                Instant.parse(state.path("lastPoll").asText()),
                SearchJson.time(state.path("lastSuccess")),
                state.path("lastError").textValue(),
                state.path("items").asInt(),
                state.path("skipped").asInt());
    }
}

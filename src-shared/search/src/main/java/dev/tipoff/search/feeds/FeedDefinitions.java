package dev.tipoff.search.feeds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.search.client.Bulk;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.client.WriteResult;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the feeds that were saved through the API. Each is a document beside that of its state, which polls rewrite. */
@Singleton
public class FeedDefinitions {

    /** @param replaces the revision that was read, or nothing where the feed is taken to be new */
    public record Save(FeedDefinition feed, Stored.@Nullable Revision replaces) {}

    private static final String NAME = "definition.name";

    private final Elasticsearch cluster;
    private final Indices indices;

    FeedDefinitions(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
    }

    /** In the order of their names. */
    public Uni<List<Stored<FeedDefinition>>> all() {
        ObjectNode search = SearchJson.object("query", SearchJson.exists(NAME)).put("seq_no_primary_term", true);
        return SortedSearch.all(cluster, indices.feeds(), search, NAME, FeedDefinitions::read);
    }

    /** Whether these are still all the feeds, as they are to be polled. It reads no document. */
    public Uni<Boolean> areCurrent(Collection<FeedDefinition> feeds) {
        ObjectNode search = SearchJson.object().put("size", 0);
        search.withObject("/aggs/checksums/stats").put("field", "definition.checksum");
        return cluster.search(indices.feeds(), search)
                .map(answer -> answer.at("/aggregations/checksums"))
                .map(stats -> stats.path("count").asInt() == feeds.size()
                        && stats.path("sum").asLong()
                                == feeds.stream()
                                        .mapToLong(FeedDefinition::checksum)
                                        .sum());
    }

    public Uni<Optional<Stored<FeedDefinition>>> find(String name) {
        return cluster.get(indices.feeds(), List.of(id(name)), "definition")
                .map(documents -> documents.stream()
                        .filter(document -> document.path("found").asBoolean())
                        .map(FeedDefinitions::read)
                        .findFirst());
    }

    /** Gives false if somebody else wrote one of them first. The others are then saved all the same. */
    public Uni<Boolean> save(List<Save> saves) {
        return write(saves.stream()
                .map(save -> new Bulk.Write(id(save.feed().name()), save.replaces(), document(save.feed())))
                .toList());
    }

    /** Gives false if it has changed since it was read. */
    public Uni<Boolean> delete(Stored<FeedDefinition> feed) {
        return write(List.of(new Bulk.Write(id(feed.value().name()), feed.revision(), null)));
    }

    private Uni<Boolean> write(List<Bulk.Write> writes) {
        return Bulk.write(cluster, indices.feeds(), writes, true)
                .map(results -> results.stream().allMatch(WriteResult::orThrow));
    }

    /** A state's id is the feed's name, and no name has a colon. */
    private static String id(String name) {
        return "definition:" + name;
    }

    private static ObjectNode document(FeedDefinition feed) {
        return SearchJson.object(
                "definition",
                SearchJson.object()
                        .put("name", feed.name())
                        .put("checksum", feed.checksum())
                        .put("url", feed.url().value())
                        .put("title", feed.title())
                        .put(
                                "interval",
                                feed.interval() == null ? null : feed.interval().toString())
                        .put("idPrefix", feed.idPrefix())
                        .put("source", feed.source())
                        .put("publication", feed.publication().stored())
                        .put("restricted", feed.restricted()));
    }

    private static Stored<FeedDefinition> read(JsonNode document) {
        JsonNode feed = document.at("/_source/definition");
        return Stored.of(
                new FeedDefinition(
                        feed.path("name").asText(),
                        new FeedUrl(URI.create(feed.path("url").asText())),
                        feed.path("title").textValue(),
                        feed.hasNonNull("interval")
                                ? Duration.parse(feed.path("interval").asText())
                                : null,
                        feed.path("idPrefix").textValue(),
                        feed.path("source").textValue(),
                        Publication.ofStored(feed.path("publication").textValue()),
                        feed.path("restricted").asBoolean()),
                document);
    }
}

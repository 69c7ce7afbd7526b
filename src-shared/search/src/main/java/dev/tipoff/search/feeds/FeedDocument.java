package dev.tipoff.search.feeds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.search.client.SearchJson;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A feed's state and memory as they are stored. */
final class FeedDocument {

    /**
     * The name and state of a feed of the API again, as a doc value. Thousands can be listed from it without reading
     * their memories, each of which may have 200 KB.
     */
    static final String STATE_COPY = "stateCopy";

    private FeedDocument() {}

    static ObjectNode of(FeedIndex.Entry entry, @Nullable Instant unknownSince) {
        ObjectNode document = SearchJson.object().put("name", entry.state().name());
        ObjectNode polls = document.putObject("state");
        write(entry.state(), polls);
        SearchJson.putTime(polls, "claimedUntil", entry.claimedUntil());
        SearchJson.putTime(polls, "unknownSince", unknownSince);
        if (!entry.state().isFromSettings()) {
            document.put(STATE_COPY, document.toString());
        }
        FeedSnapshot memory = entry.memory();
        ArrayNode items = document.putObject("memory")
                .put("urlHash", memory.urlHash())
                .put("settingsHash", memory.settingsHash())
                .put("etag", memory.etag())
                .put("lastModified", memory.lastModified())
                .putArray("items");
        memory.items().forEach(item -> write(item, items.addObject()));
        return document;
    }

    private static void write(FeedState state, ObjectNode polls) {
        polls.put("origin", state.origin())
                .put("lastError", state.lastError())
                .put("items", state.items())
                .put("skipped", state.skipped());
        SearchJson.putTime(polls, "lastPoll", state.lastPoll());
        SearchJson.putTime(polls, "lastSuccess", state.lastSuccess());
        SearchJson.putTime(polls, "retryAt", state.retryAt());
        FeedState.PolledAs feed = state.polledAs();
        if (feed != null) {
            polls.putObject("polledAs")
                    .put("checksum", feed.checksum())
                    .put("urlKey", feed.urlKey())
                    .put("idPrefix", feed.idPrefix())
                    .put("publication", feed.publication().stored());
        }
    }

    private static void write(FeedSnapshot.Item item, ObjectNode node) {
        node.put("key", item.key())
                .put("articleId", item.articleId())
                .put("contentHash", item.contentHash())
                .put("gone", item.gone());
        ItemFingerprint print = item.fingerprint();
        if (print != null) {
            ObjectNode fingerprint = node.putObject("fingerprint")
                    .put("ownId", print.ownId())
                    .put("name", print.name())
                    .put("bareName", print.bareName())
                    .put("link", print.link())
                    .put("folder", print.folder())
                    .put("numbers", print.numbers())
                    .put("title", print.title())
                    .put("text", print.text());
            SearchJson.putTime(fingerprint, "published", print.published());
        }
    }

    static FeedIndex.Entry entry(JsonNode source) {
        JsonNode memory = source.path("memory");
        return new FeedIndex.Entry(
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
                                        item.path("contentHash").asText(),
                                        fingerprint(item.path("fingerprint")),
                                        item.path("gone").asBoolean()))
                                .toList()),
                SearchJson.time(source.at("/state/claimedUntil")));
    }

    static FeedIndex.Listed listed(JsonNode source) {
        return new FeedIndex.Listed(state(source), SearchJson.time(source.at("/state/unknownSince")));
    }

    private static FeedState state(JsonNode source) {
        JsonNode state = source.path("state");
        return new FeedState(
                source.path("name").asText(),
                state.path("origin").asText(),
                polledAs(state.path("polledAs")),
                Instant.parse(state.path("lastPoll").asText()),
                SearchJson.time(state.path("lastSuccess")),
                state.path("lastError").textValue(),
                SearchJson.time(state.path("retryAt")),
                state.path("items").asInt(),
                state.path("skipped").asInt());
    }

    private static FeedState.@Nullable PolledAs polledAs(JsonNode feed) {
        return feed.isMissingNode()
                ? null
                : new FeedState.PolledAs(
                        feed.hasNonNull("checksum") ? feed.path("checksum").asInt() : null,
                        feed.path("urlKey").asText(),
                        feed.path("idPrefix").asText(),
                        Publication.ofStored(feed.path("publication").textValue()));
    }

    private static @Nullable ItemFingerprint fingerprint(JsonNode print) {
        return print.isMissingNode()
                ? null
                : new ItemFingerprint(
                        print.path("ownId").asText(),
                        print.path("name").asText(),
                        print.path("bareName").asText(),
                        print.path("link").asText(),
                        print.path("folder").asText(),
                        print.path("numbers").asText(),
                        print.path("title").asText(),
                        print.path("text").asText(),
                        SearchJson.time(print.path("published")));
    }
}

package dev.tipoff.search.articles;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.story.StoryMarks;
import dev.tipoff.search.analysis.Analysis;
import dev.tipoff.search.analysis.PublicationField;
import dev.tipoff.search.analysis.RawText;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.OneLine;
import dev.tipoff.text.Snippet;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An article in the index: the fields that queries see, a card of what may be shown, and its state. */
public final class ArticleDocument {

    /** The fields that an {@link Excerpt} is made of, besides the text. */
    static final List<String> SHOWN = List.of("id", "date", "card");

    /** The fields that a {@link StoredArticle} is read from. */
    static final String WITHOUT_TEXT = "id,card.title,card.url,urlKeys,state,expiredAt,publication";

    private static final int LONGEST_TITLE = 300;
    private static final int LONGEST_SOURCE = 80;
    private static final int LONGEST_URL = 4000;
    private static final int MOST_URL_KEYS = 10;

    /** Tells an article that has no URL from one that was stored without keys. */
    private static final List<String> NO_URL = List.of("");

    private ArticleDocument() {}

    /** An article's id may be a URL, and longer than Elasticsearch allows a document's to be. */
    public static String key(String articleId) {
        return Sha256.key(articleId);
    }

    /**
     * @param content nothing for a retracted article, whose text is not kept
     * @param before the version that this one replaces
     */
    static ObjectNode of(
            String id,
            @Nullable Article content,
            ArticleState state,
            @Nullable StoredArticle before,
            Analysis analysis) {
        ObjectNode document = SearchJson.object().put("id", id);
        PublicationField.put(
                document,
                content != null ? content.publication() : before != null ? before.publication() : Publication.DEFAULT);
        if (content != null) {
            ArticleText text = ArticleText.of(content);
            document.setAll(analysis.fields(text, analysis.terms(content)));
            Instant received = requireNonNull(state.firstReceipt()).at();
            SearchJson.putTime(document, "receivedAt", received);
            SearchJson.putTime(document, "date", requireNonNullElse(content.publishedDate(), received));
            SearchJson.putTime(
                    document,
                    "alertedAt",
                    state.lastAlert() == null ? null : state.lastAlert().at());
            document.set("card", card(content).put("lead", RawText.lead(text)));
        }
        putUrlKeys(
                document,
                Stream.concat(
                        UrlKeys.of(content == null ? null : content.url()).stream(),
                        before == null ? Stream.empty() : before.urlKeys().stream()));
        SearchJson.putTime(document, "expiredAt", before == null || content != null ? null : before.expiredAt());
        ObjectNode kept = document.putObject("state")
                .put("contentHash", state.contentHash())
                .put("retracted", state.retracted())
                .put("silent", state.silent());
        kept.set("version", stamp(state.version()));
        SearchJson.putTime(kept, "updatedDate", state.updatedDate());
        putReceipt(kept, "firstReceipt", state.firstReceipt());
        putReceipt(kept, "lastAlert", state.lastAlert());
        if (!state.fields().current().isEmpty()) {
            kept.set("fields", state.fields().current().stored());
        }
        if (state.fields().beforeLastAlert() != null) {
            kept.set("fieldsBefore", state.fields().beforeLastAlert().stored());
        }
        if (before != null && isUnmatchedEdit(state, before)) {
            kept.put("editUnmatched", true);
        }
        return document;
    }

    static StoredArticle stored(JsonNode source) {
        String title = source.at("/card/title").textValue();
        String url = source.at("/card/url").textValue();
        return new StoredArticle(
                source.path("id").asText(),
                title == null ? null : OneLine.of(title, LONGEST_TITLE),
                url,
                source.has("urlKeys")
                        ? source.path("urlKeys")
                                .valueStream()
                                .map(JsonNode::asText)
                                .toList()
                        : UrlKeys.of(url),
                state(source),
                source.at("/state/editUnmatched").asBoolean(),
                SearchJson.time(source.path("expiredAt")),
                PublicationField.read(source));
    }

    /** All that stays of an article past its retention. No search for text or times finds it. */
    static JsonNode expired(JsonNode source, Instant now) {
        ObjectNode kept = withUrlKeys(source).retain("id", "urlKeys", "state", PublicationField.NAME);
        kept.withObjectProperty("state").remove(List.of("fields", "fieldsBefore"));
        return kept.put("expiredAt", now.toString());
    }

    /** With today's analysis, and all else that format version 1 did not store. */
    static JsonNode upToDate(JsonNode source, Analysis analysis) {
        ArticleText text = RawText.read(source);
        return withUrlKeys(source).setAll(analysis.fields(text, analysis.terms(text)));
    }

    private static ObjectNode withUrlKeys(JsonNode source) {
        ObjectNode document = SearchJson.object().setAll((ObjectNode) source);
        putUrlKeys(document, stored(source).urlKeys().stream());
        return document;
    }

    /** A query for the articles that format version 1 stored, which have their URL in the card alone. */
    static JsonNode withoutUrlKeys() {
        return SearchJson.filter(List.of(SearchJson.exists("receivedAt")), List.of(SearchJson.exists("urlKeys")));
    }

    public static ArticleState state(JsonNode source) {
        JsonNode state = source.path("state");
        return new ArticleState(
                stamp(state.path("version")),
                SearchJson.time(state.path("updatedDate")),
                state.path("contentHash").textValue(),
                state.path("retracted").asBoolean(),
                state.path("silent").asBoolean(),
                receipt(state.path("firstReceipt")),
                receipt(state.path("lastAlert")),
                new ArticleState.FieldHistory(
                        ArticleFields.ofStored(state.path("fields")),
                        state.has("fieldsBefore") ? ArticleFields.ofStored(state.path("fieldsBefore")) : null));
    }

    /** With the lead as its snippet. */
    static Excerpt excerpt(JsonNode source) {
        JsonNode card = source.path("card");
        return new Excerpt(
                source.path("id").asText(),
                OneLine.of(card.path("title").asText(), LONGEST_TITLE),
                card.path("url").textValue(),
                card.path("source").textValue(),
                Instant.parse(source.path("date").asText()),
                Snippet.plain(card.path("lead").asText()),
                ArticleFields.ofStored(card.path("fields")));
    }

    static LoadedArticle.Published published(JsonNode source, AnalysedArticle text) {
        JsonNode card = source.path("card");
        return new LoadedArticle.Published(
                excerpt(source),
                text,
                StoryMarks.of(
                        card.path("storyId").textValue(),
                        card.path("canonicalUrl").asText(card.path("url").textValue())),
                card.path("urgent").asBoolean());
    }

    private static void putUrlKeys(ObjectNode document, Stream<String> newestFirst) {
        List<String> keys = newestFirst.distinct().limit(MOST_URL_KEYS).toList();
        document.set("urlKeys", SearchJson.strings(keys.isEmpty() ? NO_URL : keys));
    }

    private static boolean isUnmatchedEdit(ArticleState state, StoredArticle before) {
        return Objects.equals(state.lastAlert(), before.state().lastAlert())
                && (before.editUnmatched()
                        || !Objects.equals(state.contentHash(), before.state().contentHash()));
    }

    private static ObjectNode card(Article article) {
        ObjectNode card = SearchJson.object()
                .put("title", article.title())
                .put("url", article.url() != null && article.url().length() <= LONGEST_URL ? article.url() : null)
                .put("source", article.source() == null ? null : OneLine.of(article.source(), LONGEST_SOURCE))
                .put("restricted", article.restricted());
        Optional.ofNullable(article.storyId()).ifPresent(id -> card.put("storyId", id));
        Optional.ofNullable(article.canonicalUrl()).ifPresent(url -> card.put("canonicalUrl", url));
        if (article.urgent()) {
            card.put("urgent", true);
        }
        return article.fields().isEmpty()
                ? card
                : card.set("fields", article.fields().stored());
    }

    private static ObjectNode stamp(NewsRecordId stamp) {
        return SearchJson.object()
                .put("time", stamp.time().toString())
                .put("partition", stamp.partition())
                .put("offset", stamp.offset());
    }

    private static NewsRecordId stamp(JsonNode node) {
        return new NewsRecordId(
                Instant.parse(node.path("time").asText()),
                node.path("partition").asInt(),
                node.path("offset").asLong());
    }

    private static void putReceipt(ObjectNode state, String name, ArticleState.@Nullable Receipt receipt) {
        if (receipt != null) {
            state.set(name, stamp(receipt.stamp()).put("at", receipt.at().toString()));
        }
    }

    private static ArticleState.@Nullable Receipt receipt(JsonNode node) {
        return node.isObject()
                ? new ArticleState.Receipt(
                        stamp(node), Instant.parse(node.path("at").asText()))
                : null;
    }
}

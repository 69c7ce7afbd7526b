package dev.tipoff.core.article;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.Html;
import dev.tipoff.core.input.Ids;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.publication.Publication;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The public format of articles, for the API, the {@code news} topic and files. Reading throws only {@link BadInput}. */
public final class ArticleJson {
    public static final int DEFAULT_MAX_BYTES = 512 * 1024;

    private static final int MAX_ID_LENGTH = 2_000;

    /** Such a value is one term in the index, and Lucene refuses a term of 32 KB. */
    private static final int MAX_FACET_LENGTH = 2_000;

    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://[^/?#\\\\ ]+(?:[/?#].*)?");

    private final int maxBytes;
    private final SiteFields declared;
    private final Function<Fields, Publication> publication;

    /** For a site with no fields of its own. */
    public ArticleJson(int maxBytes) {
        this(maxBytes, SiteFields.NONE);
    }

    /** For the commands, which leave an article's publication to the install. */
    public ArticleJson(int maxBytes, SiteFields declared) {
        this(maxBytes, declared, Publication::asGiven);
    }

    public ArticleJson(int maxBytes, SiteFields declared, Function<Fields, Publication> publication) {
        this.publication = publication;
        this.declared = declared;
        this.maxBytes = maxBytes;
    }

    public NewsItem read(byte[] json) {
        checkSize(json.length);
        return readWithinLimit(JsonInput.parse(json));
    }

    public NewsItem read(JsonNode json) {
        checkSize(json.toString().getBytes(UTF_8).length);
        return readWithinLimit(json);
    }

    /** Compact UTF-8 without empty fields, which reads back as the same item under the limit that let it in. */
    public static byte[] write(NewsItem item) {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("id", item.id());
        if (item instanceof Article article) {
            putContent(json, article);
        } else if (item instanceof Retraction retraction) {
            Article content = retraction.content();
            if (content != null) {
                putContent(json, content);
            }
            json.put("retracted", true);
        }
        put(json, "updatedDate", item.updatedDate());
        return json.toString().getBytes(UTF_8);
    }

    /** An article's id, from wherever it comes: a field, a path or a Kafka key. */
    public static String id(String raw) {
        return limited("id", Ids.clean("id", raw), MAX_ID_LENGTH);
    }

    private NewsItem readWithinLimit(JsonNode json) {
        NewsItem item = item(new Fields("An article", json));
        checkSize(write(item).length);
        return item;
    }

    private void checkSize(int bytes) {
        if (bytes > maxBytes) {
            String limit = maxBytes % 1024 == 0 ? maxBytes / 1024 + " KB" : maxBytes + " bytes";
            throw new OverLimit(String.format(
                    Locale.ROOT, "The article has %,d bytes, and the limit is %s. Shorten its body.", bytes, limit));
        }
    }

    private NewsItem item(Fields fields) {
        String rawId = fields.raw("id");
        if (rawId == null) {
            throw new BadInput("id is missing. Every article needs one: a text, a number or its URL.");
        }
        String id = id(rawId);
        return fields.flag("retracted")
                ? new Retraction(id, fields.instant("updatedDate"), withdrawnContent(id, fields))
                : article(id, fields);
    }

    private @Nullable Article withdrawnContent(String id, Fields fields) {
        try {
            return article(id, fields);
        } catch (BadInput e) {
            // Missing or faulty content must not keep an article in circulation.
            return null;
        }
    }

    private Article article(String id, Fields fields) {
        String title = fields.line("title");
        if (title == null) {
            throw new BadInput("title is missing or blank in article " + Text.quote(id) + ". Every article needs one.");
        }
        return new Article(
                id,
                title,
                body(fields),
                fields.lines("summary"),
                facets(fields, "category"),
                facets(fields, "tags"),
                facets(fields, "authors"),
                facet(fields, "language"),
                facet(fields, "source"),
                url(fields.get("url")),
                fields.instant("publishedDate"),
                fields.instant("updatedDate"),
                fields.flag("restricted"),
                fields.flag("silent"),
                ArticleFields.read(fields.get("fields"), declared),
                publication.apply(fields),
                storyId(fields),
                url(fields.get("canonicalUrl")),
                isUrgent(fields));
    }

    /** Like {@link #isUrgent}, it refuses nothing: a producer may have a field of this name that means something else. */
    private static @Nullable String storyId(Fields fields) {
        JsonNode value = fields.get("storyId");
        return value != null && (value.isTextual() || value.isIntegralNumber()) ? fields.line("storyId") : null;
    }

    private static boolean isUrgent(Fields fields) {
        JsonNode value = fields.get("urgent");
        return value != null && Fields.isTrue(value);
    }

    private static String body(Fields fields) {
        String body = fields.lines("body");
        if (body != null) {
            return body;
        }
        String html = fields.filled("bodyHtml");
        return html == null ? "" : Html.text(html);
    }

    private static List<String> facets(Fields fields, String name) {
        return fields.list(name).stream()
                .map(value -> limited(name, value, MAX_FACET_LENGTH))
                .toList();
    }

    private static @Nullable String facet(Fields fields, String name) {
        String value = fields.line(name);
        return value == null ? null : limited(name, value, MAX_FACET_LENGTH);
    }

    /** The address becomes a link in mails, so {@code javascript:} and the like are left out. */
    private static @Nullable String url(@Nullable JsonNode value) {
        if (value == null || !value.isTextual()) {
            return null;
        }
        String url = Text.wellFormed(Text.trim(value.asText()));
        return !Text.hasControls(url) && WEB_ADDRESS.matcher(url).matches() ? url.replace(" ", "%20") : null;
    }

    private static String limited(String name, String value, int maxLength) {
        if (Text.length(value) > maxLength) {
            throw new OverLimit(String.format(
                    Locale.ROOT,
                    "%s %s is longer than %,d characters. Shorten it.",
                    name,
                    Text.quote(value),
                    maxLength));
        }
        return value;
    }

    private static void putContent(ObjectNode json, Article article) {
        put(json, "publication", article.publication().stored());
        put(json, "title", article.title());
        put(json, "body", article.body());
        put(json, "summary", article.summary());
        if (article.categories().size() == 1) {
            put(json, "category", article.categories().get(0));
        } else {
            put(json, "category", article.categories());
        }
        put(json, "tags", article.tags());
        put(json, "authors", article.authors());
        put(json, "language", article.language());
        put(json, "source", article.source());
        put(json, "url", article.url());
        put(json, "canonicalUrl", article.canonicalUrl());
        put(json, "storyId", article.storyId());
        put(json, "publishedDate", article.publishedDate());
        if (article.restricted()) {
            json.put("restricted", true);
        }
        if (article.silent()) {
            json.put("silent", true);
        }
        if (article.urgent()) {
            json.put("urgent", true);
        }
        if (!article.fields().isEmpty()) {
            json.set("fields", article.fields().json());
        }
    }

    private static void put(ObjectNode json, String name, @Nullable String text) {
        if (text != null && !text.isEmpty()) {
            json.put(name, text);
        }
    }

    private static void put(ObjectNode json, String name, @Nullable Instant instant) {
        if (instant != null) {
            json.put(name, instant.toString());
        }
    }

    private static void put(ObjectNode json, String name, List<String> values) {
        if (!values.isEmpty()) {
            values.forEach(json.putArray(name)::add);
        }
    }
}

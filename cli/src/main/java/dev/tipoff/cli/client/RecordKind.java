package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.cli.files.TableColumns;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.text.forms.Language;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a file holds, and where it goes. */
enum RecordKind {
    ARTICLE("article", "/api/articles", TableColumns.ARTICLES) {
        @Override
        byte[] forServer(JsonNode json, SiteFields declared) {
            return asGiven(
                    "publication", json, ArticleJson.write(new ArticleJson(Integer.MAX_VALUE, declared).read(json)));
        }

        @Override
        byte[] forDryRun(JsonNode json, @Nullable SiteFields declared, Consumer<String> warnings) {
            SiteFields known = requireNonNullElse(declared, SiteFields.NONE);
            byte[] line = ArticleJson.write(new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES, known).read(json));
            return asGiven("publication", json, declared == null ? asGiven("fields", json, line) : line);
        }
    },
    ALERT("alert", "/api/alerts", TableColumns.ALERTS) {
        @Override
        byte[] forServer(JsonNode json, SiteFields declared) {
            // It is only checked here. The server warns of unknown and unused fields, so it must see them.
            AlertJson.read(json);
            return line(json);
        }

        @Override
        byte[] forDryRun(JsonNode json, @Nullable SiteFields declared, Consumer<String> warnings) {
            AlertDraft draft = AlertJson.read(json);
            SiteFields known = requireNonNullElse(declared, SiteFields.NONE);
            new QueryParser(QueryLimits.DEFAULT, known, new DefaultLanguage(Language.ENGLISH))
                    .parse(draft.search(known))
                    .warnings()
                    .forEach(warning -> warnings.accept(warning.detail()));
            return asGiven("publication", json, line(AlertJson.write(draft)));
        }
    };

    private final String noun;
    private final String path;
    private final TableColumns layout;

    RecordKind(String noun, String path, TableColumns layout) {
        this.noun = noun;
        this.path = path;
        this.layout = layout;
    }

    /** One line of JSON. Limits that are settings of the server are left to it. */
    abstract byte[] forServer(JsonNode json, SiteFields declared);

    /**
     * One line of JSON, checked as a server with the default limits would check it.
     *
     * @param declared where they are not known, an article keeps its {@code fields} unchecked
     */
    abstract byte[] forDryRun(JsonNode json, @Nullable SiteFields declared, Consumer<String> warnings);

    String noun() {
        return noun;
    }

    String path() {
        return path;
    }

    TableColumns layout() {
        return layout;
    }

    /** Gives the line the record's own value of a field that only the server can judge. */
    private static byte[] asGiven(String field, JsonNode record, byte[] line) {
        JsonNode value = new Fields("A record", record).get(field);
        return value == null ? line : line(((ObjectNode) JsonInput.parse(line)).set(field, value));
    }

    private static byte[] line(JsonNode json) {
        // Half a character would be encoded as a question mark, and change a query.
        return Text.wellFormed(json.toString()).getBytes(UTF_8);
    }
}

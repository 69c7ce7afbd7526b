package dev.tipoff.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.cli.files.TableColumns;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;

/** What a file holds, and where it goes. */
enum RecordKind {
    ARTICLE("article", "/api/articles", TableColumns.ARTICLES) {
        @Override
        byte[] forServer(JsonNode json) {
            return ArticleJson.write(new ArticleJson(Integer.MAX_VALUE).read(json));
        }

        @Override
        byte[] forDryRun(JsonNode json) {
            return ArticleJson.write(new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES).read(json));
        }
    },
    ALERT("alert", "/api/alerts", TableColumns.ALERTS) {
        @Override
        byte[] forServer(JsonNode json) {
            return line(AlertJson.read(json));
        }

        @Override
        byte[] forDryRun(JsonNode json) {
            AlertDraft draft = AlertJson.read(json);
            new QueryParser(QueryLimits.DEFAULT).parse(draft.search(SiteFields.NONE));
            return line(draft);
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
    abstract byte[] forServer(JsonNode json);

    /** One line of JSON, checked as a server with the default limits would check it. */
    abstract byte[] forDryRun(JsonNode json);

    String noun() {
        return noun;
    }

    String path() {
        return path;
    }

    TableColumns layout() {
        return layout;
    }

    private static byte[] line(AlertDraft draft) {
        return AlertJson.write(draft).toString().getBytes(UTF_8);
    }
}

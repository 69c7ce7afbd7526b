package dev.tipoff.cli.files;

import static dev.tipoff.cli.files.Column.Kind.DATE;
import static dev.tipoff.cli.files.Column.Kind.ID;
import static dev.tipoff.cli.files.Column.Kind.JSON;
import static dev.tipoff.cli.files.Column.Kind.LIST;
import static dev.tipoff.cli.files.Column.Kind.NAMES;
import static dev.tipoff.cli.files.Column.Kind.PROSE;
import static dev.tipoff.cli.files.Column.Kind.TEXT;

import java.util.List;
import java.util.Set;

/** The columns that a table of articles or of alerts can have. */
public enum TableColumns {
    ARTICLES,
    ALERTS;

    static final Column PUBLICATION = new Column("publication", TEXT);

    private static final List<Column> ARTICLE_COLUMNS = List.of(
            new Column("id", ID, "article id", "post id", "guid"),
            new Column("title", TEXT, "headline"),
            new Column("body", PROSE, "text", "content"),
            new Column("bodyHtml", PROSE, "html", "content html"),
            new Column("summary", PROSE, "teaser", "excerpt", "description"),
            new Column("category", LIST, "categories", "section"),
            new Column("tags", LIST, "tag", "keywords"),
            new Column("authors", NAMES, "author", "byline"),
            new Column("language", TEXT, "lang"),
            new Column("source", TEXT),
            new Column("url", TEXT, "link", "permalink"),
            new Column("canonicalUrl", TEXT, "canonical"),
            new Column("storyId", ID),
            new Column("urgent", TEXT),
            new Column("publishedDate", DATE, "published", "published at", "publication date", "pub date", "date"),
            new Column("updatedDate", DATE, "updated", "updated at", "modified", "last modified"),
            new Column("restricted", TEXT, "paywall", "paywalled"),
            new Column("silent", TEXT),
            new Column("retracted", TEXT),
            PUBLICATION);

    private static final List<Column> ALERT_COLUMNS = List.of(
            new Column("id", ID, "alert id"),
            new Column("subscriberId", ID, "subscriber", "user id"),
            new Column("email", TEXT, "email address", "mail"),
            new Column("query", TEXT, "search", "search query", "search terms", "keywords"),
            new Column("language", TEXT, "lang"),
            new Column("languageVersion", ID),
            new Column("fieldTypes", JSON),
            new Column("name", TEXT, "alert name"),
            new Column("frequency", TEXT, "how often"),
            new Column("timeZone", TEXT, "tz", "zone"),
            new Column("time", TEXT),
            new Column("days", LIST, "day"),
            new Column("dayOfMonth", TEXT),
            new Column("quietHours", TEXT),
            new Column("similar", TEXT),
            new Column("sort", TEXT),
            new Column("status", TEXT),
            new Column("consentAt", DATE, "consent date", "consented at", "consent"),
            new Column("consentSource", TEXT),
            new Column("webhookUrl", TEXT, "webhook"),
            new Column("webhookFormat", TEXT),
            PUBLICATION,
            new Column("locale", TEXT),
            new Column("confirm", TEXT));

    List<Column> columns() {
        return this == ARTICLES ? ARTICLE_COLUMNS : ALERT_COLUMNS;
    }

    boolean hasRequired(Set<String> fields) {
        return this == ARTICLES
                ? fields.contains("id") && (fields.contains("title") || fields.contains("retracted"))
                : fields.contains("query") && (fields.contains("email") || fields.contains("subscriberId"));
    }

    String requiredColumns() {
        return this == ARTICLES ? "id and title" : "email and query";
    }

    /**
     * People type alerts and stop after the last cell that they need. Among articles, a short row is more often a line
     * of a body that lost its quotes, and any two cells would pass for an id and a title.
     */
    boolean allowsShortRows() {
        return this == ALERTS;
    }
}

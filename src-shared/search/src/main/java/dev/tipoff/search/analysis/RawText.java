package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.OneLine;
import dev.tipoff.text.Passage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** An article's text as it is stored. These are the fields of format version 1, whose programs and indices use them. */
public final class RawText {

    /** What {@link #read} needs. */
    public static final String FIELDS =
            "publication,text,category,tag,author,lang,source,card.restricted,card.lead,card.fields";

    private static final int LONGEST_SUMMARY = 400;

    private RawText() {}

    public static ObjectNode write(ArticleText text) {
        ObjectNode document = SearchJson.object().put("title", text.title());
        document.set("text", SearchJson.strings(List.of(text.title(), text.body(), text.summary())));
        for (Query.Facet facet : Query.Facet.values()) {
            document.set(facet.label(), SearchJson.strings(text.valuesOf(facet).toList()));
        }
        return document;
    }

    /** Version 1 kept no more of a summary than the lead, which is the body's opening where there was none. */
    public static ArticleText read(JsonNode source) {
        JsonNode text = source.path("text");
        String body = text.path(1).asText();
        String lead = source.at("/card/lead").asText();
        return new ArticleText(
                text.path(0).asText(),
                body,
                text.path(2).asText(lead.equals(opening(body)) ? "" : lead),
                Arrays.stream(Query.Facet.values())
                        .flatMap(facet -> values(source.path(facet.label())).map(each -> new Query.Value(facet, each)))
                        .toList(),
                ArticleFields.ofStored(source.at("/card/fields")),
                source.at("/card/restricted").asBoolean(),
                PublicationField.read(source));
    }

    /** What is shown where no passage is. */
    public static String lead(ArticleText text) {
        return !text.summary().isEmpty()
                ? OneLine.of(text.summary(), LONGEST_SUMMARY)
                : text.restricted() ? "" : opening(text.body());
    }

    private static String opening(String body) {
        return OneLine.of(body.substring(0, Math.min(body.length(), 4 * Passage.LENGTH)), Passage.LENGTH);
    }

    private static Stream<String> values(JsonNode field) {
        return field.isArray() ? field.valueStream().map(JsonNode::asText) : Stream.ofNullable(field.textValue());
    }
}

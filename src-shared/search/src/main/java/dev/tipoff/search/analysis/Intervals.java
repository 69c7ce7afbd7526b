package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.match.WordPositions;
import java.util.List;

/**
 * The rules of Elasticsearch's {@code intervals} query that find a stretch of {@link WordPositions}. Lucene before 9.12 skips
 * some stretches of three or more parts in order, and takes one that overlaps for one that is contained. So the rules here
 * join two parts at a time, and exclude only single terms.
 */
final class Intervals {
    private Intervals() {}

    /** These terms, with nothing between them. */
    static ObjectNode terms(String terms) {
        return SearchJson.object(
                "match",
                SearchJson.object().put("query", terms).put("ordered", true).put("max_gaps", 0));
    }

    static ObjectNode anyOf(List<ObjectNode> options) {
        ObjectNode rule = SearchJson.object();
        rule.putArray("intervals").addAll(options);
        return options.size() == 1 ? options.get(0) : SearchJson.object("any_of", rule);
    }

    static ObjectNode inOrder(List<ObjectNode> parts) {
        ObjectNode rule = SearchJson.object().put("ordered", true);
        rule.putArray("intervals").addAll(parts);
        return SearchJson.object("all_of", rule);
    }

    /** Each in a later word than the one before. */
    static ObjectNode inLaterWords(List<ObjectNode> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        int half = parts.size() / 2;
        ObjectNode before = inOrder(List.of(apart(parts.subList(0, half)), terms(WordPositions.WORD_END)));
        return inOrder(List.of(unmerged(before), apart(parts.subList(half, parts.size()))));
    }

    private static ObjectNode apart(List<ObjectNode> parts) {
        return parts.size() == 1 ? parts.get(0) : unmerged(inLaterWords(parts));
    }

    /** Lucene 8 merges a rule into one of its kind around it, unless it has a filter. This one costs nothing: no text has its term. */
    private static ObjectNode unmerged(ObjectNode inOrder) {
        inOrder.withObjectProperty("all_of").set("filter", SearchJson.object("not_overlapping", terms("/none")));
        return inOrder;
    }

    /** Where it runs over no more than so many words, and not over a mark. */
    static ObjectNode atMost(int words, String mark, ObjectNode stretch) {
        ObjectNode ends = SearchJson.object()
                .put("query", (WordPositions.WORD_END + ' ').repeat(words + 1))
                .put("ordered", true);
        return filtered(inside(stretch, SearchJson.object("match", ends)), "not_containing", terms(mark));
    }

    static ObjectNode inside(ObjectNode part, ObjectNode whole) {
        return filtered(part, "contained_by", whole);
    }

    private static ObjectNode filtered(ObjectNode stretch, String relation, ObjectNode other) {
        ObjectNode rule = inOrder(List.of(stretch));
        rule.withObjectProperty("all_of").set("filter", SearchJson.object(relation, other));
        return rule;
    }
}

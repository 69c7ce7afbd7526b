package dev.tipoff.search.articles;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.OneLine;
import dev.tipoff.text.Snippet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks for highlighted passages, and makes one snippet of them. */
public final class Highlights {

    static final int SNIPPET_LENGTH = 240;

    /** Articles hold no control characters, so these two cannot be forged by one. */
    private static final char OPEN = '\u0002';

    private static final char CLOSE = '\u0003';
    private static final int CONTEXT = 80;
    private static final List<String> FIELDS = List.of("text", "text.exact");
    private static final Pattern SENTENCE_END = Pattern.compile("[.!?…。！？؟।][\"'”’»)]*$");

    private Highlights() {}

    public static ObjectNode request() {
        // Two passages, since the best one may be the title.
        ObjectNode highlight = SearchJson.object()
                .put("fragment_size", SNIPPET_LENGTH)
                .put("number_of_fragments", 2)
                .put("order", "score");
        highlight.putArray("pre_tags").add(String.valueOf(OPEN));
        highlight.putArray("post_tags").add(String.valueOf(CLOSE));
        ObjectNode fields = highlight.putObject("fields");
        FIELDS.forEach(fields::putObject);
        return highlight;
    }

    /** The passage of the body with the most matched text. Words and phrases are found in two fields, and joined here. */
    static Optional<Snippet> best(JsonNode highlight, String title) {
        Map<String, BitSet> passages = new LinkedHashMap<>();
        for (String field : FIELDS) {
            for (JsonNode passage : highlight.path(field)) {
                BitSet matched = new BitSet();
                String text = unmark(passage.asText(), matched);
                if (!title.contains(text.strip())) {
                    passages.computeIfAbsent(text, key -> new BitSet()).or(matched);
                }
            }
        }
        return passages.entrySet().stream()
                .max(Comparator.comparingInt(passage -> passage.getValue().cardinality()))
                .map(passage -> snippet(passage.getKey(), passage.getValue()));
    }

    private static String unmark(String passage, BitSet matched) {
        StringBuilder text = new StringBuilder();
        boolean inside = false;
        for (int i = 0; i < passage.length(); i++) {
            char c = passage.charAt(i);
            if (c == OPEN || c == CLOSE) {
                inside = c == OPEN;
            } else {
                matched.set(text.length(), inside);
                text.append(c);
            }
        }
        return text.toString();
    }

    private static Snippet snippet(String text, BitSet matched) {
        // The highlighter cuts between words alone, so a text without spaces can give a passage of any length.
        boolean tooLong = text.length() > 2 * SNIPPET_LENGTH;
        int from = tooLong ? whole(text, Math.max(0, matched.nextSetBit(0) - CONTEXT)) : 0;
        int to = tooLong ? whole(text, Math.min(text.length(), from + SNIPPET_LENGTH)) : text.length();
        while (from < to && Character.isWhitespace(text.charAt(from))) {
            from++;
        }
        while (from < to && Character.isWhitespace(text.charAt(to - 1))) {
            to--;
        }
        List<Snippet.Span> spans = new ArrayList<>();
        if (from < to && Character.isLowerCase(text.charAt(from))) {
            spans.add(new Snippet.Span("… ", false));
        }
        for (int start = from; start < to; ) {
            boolean inside = matched.get(start);
            int next = inside ? matched.nextClearBit(start) : matched.nextSetBit(start);
            int end = next < 0 ? to : Math.min(next, to);
            spans.add(new Snippet.Span(OneLine.flatten(text.substring(start, end)), inside));
            start = end;
        }
        if (!SENTENCE_END.matcher(text.substring(from, to)).find()) {
            spans.add(new Snippet.Span(" …", false));
        }
        return new Snippet(spans);
    }

    private static int whole(String text, int index) {
        return index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index + 1 : index;
    }
}

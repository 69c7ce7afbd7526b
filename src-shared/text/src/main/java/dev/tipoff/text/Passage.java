package dev.tipoff.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a snippet from a text: the few lines that show the most of what matched. */
public final class Passage {

    public static final int LENGTH = 240;

    /** How much may stand before the first match. */
    private static final int CONTEXT = 80;

    private static final Pattern SENTENCE_END = Pattern.compile("[.!?…؟।][\"'”’»)]*+\\s++|[。！？]|\u2029|\\n\\h*+\\n");
    private static final Pattern SPACE = Pattern.compile("\\s++");

    private final String text;
    private final BitSet matched;

    private Passage(String text, BitSet matched) {
        this.text = text;
        this.matched = matched;
    }

    /** @param matched the characters to set apart, of which there is at least one */
    public static Snippet best(String text, BitSet matched) {
        return new Passage(text, matched).snippet();
    }

    private Snippet snippet() {
        int first = bestMatch();
        int earliest = whole(Math.max(0, first - CONTEXT));
        int sentence = lastEnd(SENTENCE_END, earliest, first, earliest == 0 ? 0 : -1);
        int from = sentence >= 0 ? sentence : firstEnd(SPACE, earliest, first);
        int latest = whole(Math.min(text.length(), from + LENGTH));
        int needed = Math.min(latest, matched.previousSetBit(latest - 1) + 1);
        int stop = latest == text.length()
                ? latest
                : lastEnd(SENTENCE_END, Math.max(needed, latest - CONTEXT), latest, -1);
        int to = stop >= 0 ? stop : lastEnd(SPACE, Math.max(needed, latest - CONTEXT), latest, latest);

        List<Snippet.Span> spans = new ArrayList<>();
        if (sentence < 0) {
            spans.add(new Snippet.Span("… ", false));
        }
        addSpans(from, to, spans);
        if (stop < 0) {
            spans.add(new Snippet.Span(" …", false));
        }
        return new Snippet(spans);
    }

    private void addSpans(int from, int to, List<Snippet.Span> spans) {
        for (int start = from; start < to; ) {
            boolean inside = matched.get(start);
            int next = inside ? matched.nextClearBit(start) : matched.nextSetBit(start);
            int end = next < 0 ? to : Math.min(next, to);
            String piece = OneLine.flatten(text.substring(start, end));
            piece = start == from ? piece.stripLeading() : piece;
            piece = end == to ? piece.stripTrailing() : piece;
            if (!piece.isEmpty()) {
                spans.add(new Snippet.Span(piece, inside));
            }
            start = end;
        }
    }

    /** The start of the first match that has the most letters of different matched words close behind it. */
    private int bestMatch() {
        int best = 0;
        int most = 0;
        for (int start = matched.nextSetBit(0); start >= 0; start = nextMatch(start)) {
            Set<String> words = new HashSet<>();
            int reach = start + LENGTH - CONTEXT;
            for (int at = start; at >= 0 && at < reach; at = nextMatch(at)) {
                words.add(text.substring(at, Math.min(matched.nextClearBit(at), reach))
                        .toLowerCase(Locale.ROOT));
            }
            int letters = words.stream().mapToInt(String::length).sum();
            if (letters > most) {
                most = letters;
                best = start;
            }
        }
        return best;
    }

    private int nextMatch(int at) {
        return matched.nextSetBit(matched.nextClearBit(at));
    }

    private int firstEnd(Pattern pattern, int from, int to) {
        Matcher found = pattern.matcher(text).region(from, to);
        return found.find() ? found.end() : from;
    }

    private int lastEnd(Pattern pattern, int from, int to, int otherwise) {
        return pattern.matcher(text)
                .region(from, to)
                .results()
                .mapToInt(found -> found.end())
                .max()
                .orElse(otherwise);
    }

    private int whole(int index) {
        return index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index + 1 : index;
    }
}

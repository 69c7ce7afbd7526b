package dev.tipoff.bench.workload;

import dev.tipoff.system.client.Json;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Articles and queries of an exact size, at and past the default limits. */
public final class Extremes {
    public static final int ARTICLE_BYTES = 512 * 1024;
    public static final int QUERY_CHARACTERS = 10_000;
    public static final int QUERY_TERMS = 500;
    public static final int QUERY_DEPTH = 20;
    public static final int REQUEST_BYTES = 32 * 1024 * 1024;

    private static final String TITLE = "Limits";
    private static final Pattern NOT_ONE_BYTE = Pattern.compile("[^!#-\\[\\]-~]+");

    /** A query, and a text that it matches. */
    public record Probe(String query, String text) {
        public NumberedArticle article(int number) {
            return NumberedArticle.of(number, TITLE, text);
        }
    }

    private Extremes() {}

    /** The corpus's bodies, one after another, with a space for whatever takes more than a byte of JSON. */
    public static NumberedArticle prose(int number, int bytes, Workload workload) {
        return filled(
                number,
                bytes,
                i -> NOT_ONE_BYTE.matcher(workload.anyArticle(i).body()).replaceAll(" "));
    }

    /** No word comes twice, which is the most that a percolator can be asked to look up. */
    public static NumberedArticle differentWords(int number, int bytes) {
        return filled(number, bytes, i -> Integer.toString(i, Character.MAX_RADIX));
    }

    /** The number is in every word, so that no other probe's query matches this one's text. */
    public static Probe words(int number, int count) {
        return joined(number, count, words -> String.join(" ", words));
    }

    public static Probe options(int number, int count) {
        return joined(number, count, words -> String.join(" OR ", words));
    }

    public static Probe phrase(int number, int count) {
        return joined(number, count, words -> '"' + String.join(" ", words) + '"');
    }

    public static Probe prefixes(int number, int count) {
        return joined(number, count, words -> String.join("* OR ", words) + "*");
    }

    /** {@code AND} and {@code OR} take turns, so that no bracket is needless. */
    public static Probe nested(int number, int depth) {
        return joined(number, depth + 2, words -> {
            StringBuilder query = new StringBuilder();
            for (int level = 0; level <= depth; level++) {
                query.append(words.get(level))
                        .append(level % 2 == 0 ? " " : " OR ")
                        .append(level < depth ? "(" : "");
            }
            return query + words.get(depth + 1) + ")".repeat(depth);
        });
    }

    /** Words of 24 characters, and a last that takes the rest. */
    public static Probe characters(int number, int length) {
        String text = IntStream.range(0, length / 25)
                .mapToObj(i -> (word(number, i) + "z".repeat(24)).substring(0, 24))
                .collect(Collectors.joining(" "));
        text += "z".repeat(length - text.length());
        return new Probe(text, text);
    }

    private static Probe joined(int number, int count, Function<List<String>, String> query) {
        List<String> words =
                IntStream.range(0, count).mapToObj(i -> word(number, i)).toList();
        return new Probe(query.apply(words), String.join(" ", words));
    }

    private static String word(int number, int place) {
        return "q" + number + "q" + place + "q";
    }

    private static NumberedArticle filled(int number, int bytes, IntFunction<String> piece) {
        int room = bytes
                - Json.write(NumberedArticle.of(number, TITLE, "").forApi()).length();
        StringBuilder body = new StringBuilder();
        for (int i = 0; body.length() < room; i++) {
            body.append(piece.apply(i)).append(' ');
        }
        return NumberedArticle.of(number, TITLE, body.substring(0, room));
    }
}

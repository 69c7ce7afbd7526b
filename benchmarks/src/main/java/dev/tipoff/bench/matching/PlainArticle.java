package dev.tipoff.bench.matching;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.tokens.Reading;
import dev.tipoff.text.tokens.Token;
import dev.tipoff.text.tokens.Tokenizer;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An English article's words, for the {@link PlainEvaluation}, by each term that finds them.
 *
 * <p>The words are numbered. Each part of "cease-fire" has a number, and {@code &} and the {@code s} of "Moody's" have none.
 * What is found by joining parts, such as ceasefire or moodys, stands where those parts do.
 */
final class PlainArticle {
    static final String TITLE = "title";
    private static final int MOST_JOINED = 3;
    private static final Pattern NO_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");

    /** From one word to another, both included. */
    record Span(String field, int paragraph, int first, int last) {}

    private final JsonNode fields;
    private final String source;
    private final Map<String, Set<Span>> spans = new HashMap<>();
    private int paragraphs;
    private int words;

    PlainArticle(JsonNode json) {
        fields = json.path("fields");
        source = json.path("source").asText("").toLowerCase(Locale.ROOT);
        for (String field : List.of(TITLE, "body", "summary")) {
            String text = json.path(field).asText("");
            Tokenizer.paragraphs(text).forEach(tokens -> addParagraph(field, text, tokens));
        }
    }

    /** The terms that find a query's word in any of its forms. */
    static List<String> forms(Token word) {
        return formTerms(Language.ENGLISH.keysOfQuery(word), word);
    }

    /** The term that finds a word in the letter case that it has in this text. Accents and punctuation do not count. */
    static String cased(Token word, String text) {
        String written = Normalizer.normalize(text.substring(word.start(), word.end()), Normalizer.Form.NFKD);
        return "case " + NO_LETTER.matcher(written).replaceAll("");
    }

    /** @param term one of those above, or a spelling, which may have a star at one end */
    Set<Span> find(String term) {
        return spans.getOrDefault(term, Set.of());
    }

    JsonNode field(String name) {
        return fields.path(name);
    }

    String source() {
        return source;
    }

    private void addParagraph(String field, String text, List<Token> tokens) {
        paragraphs++;
        NavigableMap<Integer, Integer> numbers = new TreeMap<>();
        Reading.PLAIN.of(tokens).forEach(word -> numbers.put(word.start(), words++));
        Map<Token, Set<String>> terms = new HashMap<>();
        for (Token word : withJoined(tokens)) {
            terms.put(word, new HashSet<>(formTerms(Language.ENGLISH.keysOfText(word), word)));
        }
        for (Reading reading : Reading.values()) {
            for (Token word : reading.of(tokens)) {
                if (word.type() != Token.Type.AMPERSAND) {
                    addSpellings(reading.spell(word), word, text, terms.computeIfAbsent(word, any -> new HashSet<>()));
                }
            }
        }
        terms.forEach((word, found) -> {
            Span span = new Span(
                    field,
                    paragraphs,
                    numbers.floorEntry(word.start()).getValue(),
                    numbers.lowerEntry(word.end()).getValue());
            found.forEach(
                    term -> spans.computeIfAbsent(term, any -> new HashSet<>()).add(span));
        });
    }

    /** Forms are those of a single part, of two or three parts of one word, and of all of its parts. */
    private static Set<Token> withJoined(List<Token> tokens) {
        Set<Token> all = new HashSet<>(Reading.PLAIN.of(tokens));
        for (int first = 0; first < tokens.size(); first++) {
            Token joined = tokens.get(first);
            int next = first + 1;
            for (; next < tokens.size() && tokens.get(next).link() != Token.Link.NONE; next++) {
                joined = joined.join(tokens.get(next));
                if (next - first < MOST_JOINED) {
                    all.add(joined);
                }
            }
            if (next - first > MOST_JOINED && joined.link() == Token.Link.NONE) {
                all.add(joined);
            }
        }
        return all;
    }

    /** Spellings are those of any {@link Reading}. One that has a name's symbols, as C++ does, is not the bare word. */
    private static void addSpellings(String spelling, Token word, String text, Set<String> terms) {
        terms.add(spelling);
        if (spelling.equals(word.spelling())) {
            terms.add(cased(word, text));
        }
        for (int cut = 0; cut < spelling.length(); cut++) {
            terms.add(spelling.substring(0, cut + 1) + "*");
            terms.add("*" + spelling.substring(cut));
        }
    }

    private static List<String> formTerms(List<String> keys, Token word) {
        return Stream.concat(keys.stream(), Stream.of(word.spelling()))
                .distinct()
                .map(key -> "form " + key)
                .toList();
    }
}

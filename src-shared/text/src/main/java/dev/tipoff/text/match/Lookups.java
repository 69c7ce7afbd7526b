package dev.tipoff.text.match;

import dev.tipoff.text.forms.Language;
import dev.tipoff.text.tokens.CharacterClass;
import dev.tipoff.text.tokens.Folding;
import dev.tipoff.text.tokens.Reading;
import dev.tipoff.text.tokens.Token;
import dev.tipoff.text.tokens.Tokenizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a query's word, phrase or prefix looks for. It matches where any of its lookups does, so never where it has none. */
public record Lookups(Language language) {

    /** The articles and particles that French, Italian and Catalan attach with an apostrophe. */
    private static final Pattern ELIDED = Pattern.compile(
            "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|(?:a|da|de|ne|su|co|que)ll|(?:a|da|de|ne|su)?gl|un|quest");

    private static final Pattern UMLAUT_WITH_E = Pattern.compile("(?<=[ao]|(?<![aeq])u)e");

    /** In any of its forms, or spelled as it is. Where it has several parts, they are a phrase. */
    public List<Lookup> word(String text) {
        List<Token> all = Tokenizer.tokens(text);
        List<Token> tokens = withoutAffixes(all);
        List<Token> parts = Reading.PLAIN.of(tokens);
        Set<String> terms = new LinkedHashSet<>();
        List<Lookup> lookups = new ArrayList<>();
        if (parts.size() == 1) {
            terms.addAll(termsOf(parts.get(0)));
        } else if (parts.size() > 1) {
            String rest = text.substring(
                    tokens.size() == all.size() ? 0 : tokens.get(0).start());
            lookups.addAll(endsInOneSyllable(parts) ? prefix(rest) : phrase(rest));
            if (!hasSymbols(tokens) && parts.stream().anyMatch(part -> part.type() == Token.Type.WORD)) {
                lookups.add(new Lookup.Keys(parts.stream()
                        .map(part -> language.keysOfText(part).get(0))
                        .toList()));
            }
        }
        if (all.size() > 1 && all.stream().skip(1).allMatch(token -> token.link() != Token.Link.NONE)) {
            terms.addAll(termsOf(all.stream().reduce(Token::join).orElseThrow()));
        }
        if (!terms.isEmpty()) {
            lookups.add(new Lookup.AnyWord(List.copyOf(terms)));
        }
        return lookups;
    }

    public List<Lookup> phrase(String text) {
        return spellings(text).<Lookup>map(Lookup.Phrase::new).toList();
    }

    public List<Lookup> near(String text, int gaps) {
        return spellings(text)
                .<Lookup>map(words -> words.size() == 1 ? new Lookup.Phrase(words) : new Lookup.Near(words, gaps))
                .toList();
    }

    public List<Lookup> prefix(String text) {
        return spellings(text).<Lookup>map(Lookup.Prefix::new).toList();
    }

    /** Words as they are spelled, each of which may have a star at one end. */
    public List<WordSequence> sequences(String text, boolean cased) {
        return (cased ? Stream.of(text) : umlauts(text))
                .flatMap(typed -> readings(
                        typed,
                        (word, spelling) -> (typed.startsWith("*", word.start() - 1) ? "*" : "")
                                + (cased
                                        ? Folding.asWritten(spelling, typed.substring(word.start(), word.end()))
                                        : spelling)
                                + (typed.startsWith("*", word.end()) ? "*" : "")))
                .map(words -> WordSequence.spelled(words, cased))
                .distinct()
                .toList();
    }

    private List<String> termsOf(Token word) {
        return word.hasSymbols()
                ? List.of(word.withSymbols())
                : Stream.concat(language.keysOfQuery(word).stream(), Stream.of(word.spelling()))
                        .toList();
    }

    /** "L'Ukraine" asks for Ukraine, and the Turkish "İstanbul'da" for İstanbul. */
    private List<Token> withoutAffixes(List<Token> tokens) {
        if (tokens.size() < 2 || tokens.get(1).link() != Token.Link.APOSTROPHE) {
            return tokens;
        }
        if (tokens.get(1).spelling().length() > 1
                && ELIDED.matcher(tokens.get(0).spelling()).matches()) {
            return tokens.subList(1, tokens.size());
        }
        return language == Language.TURKISH
                        && tokens.size() == 2
                        && tokens.get(0).spelling().length() > 1
                ? tokens.subList(0, 1)
                : tokens;
    }

    /** As "3명" does. With a particle after it, that syllable is the start of a text's token. */
    private static boolean endsInOneSyllable(List<Token> parts) {
        String last = parts.get(parts.size() - 1).spelling();
        return last.length() == 1 && CharacterClass.of(last.charAt(0)) == CharacterClass.HANGUL;
    }

    private Stream<List<String>> spellings(String text) {
        return umlauts(text)
                .flatMap(typed -> readings(typed, (word, spelling) -> spelling))
                .distinct();
    }

    private Stream<List<String>> readings(String text, BiFunction<Token, String, String> term) {
        List<Token> tokens = Tokenizer.tokens(text);
        return Arrays.stream(Reading.values())
                .filter(reading -> reading != Reading.PLAIN || !hasSymbols(tokens))
                .map(reading -> reading.of(tokens).stream()
                        .map(word -> term.apply(word, reading.spell(word)))
                        .toList())
                .filter(words -> !words.isEmpty())
                .flatMap(this::conjunctions);
    }

    private Stream<String> umlauts(String text) {
        if (language != Language.GERMAN) {
            return Stream.of(text);
        }
        String lower = Folding.lowerCase(text);
        return Stream.of(
                text,
                UMLAUT_WITH_E.matcher(lower).replaceAll(""),
                lower.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue"));
    }

    /** As typed, and with one spelling of "and" for all that stand between two words. */
    private Stream<List<String>> conjunctions(List<String> words) {
        List<String> ands = List.of(Token.AMPERSAND, Language.ENGLISH.and(), language.and());
        Stream<String> others = words.contains(Token.AMPERSAND) ? ands.stream() : Stream.of(Token.AMPERSAND);
        return Stream.concat(Stream.of(words), others.map(and -> {
            List<String> respelled = new ArrayList<>(words);
            for (int at = 1; at < words.size() - 1; at++) {
                respelled.set(at, ands.contains(words.get(at)) ? and : words.get(at));
            }
            return respelled;
        }));
    }

    private static boolean hasSymbols(List<Token> tokens) {
        return tokens.stream().anyMatch(Token::hasSymbols);
    }
}

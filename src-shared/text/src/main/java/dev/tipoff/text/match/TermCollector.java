package dev.tipoff.text.match;

import dev.tipoff.text.forms.Language;
import dev.tipoff.text.tokens.Reading;
import dev.tipoff.text.tokens.Token;
import dev.tipoff.text.tokens.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the terms of a text, for an {@link AnalysedText}. */
final class TermCollector {
    /** How many parts of a longer word are also tried as one: "cease-fire" in "pre-cease-fire-talks". */
    private static final int MOST_JOINED = 3;

    /** The Korean particles and the plural, by their first syllables. Some follow only a vowel, or only a consonant. */
    private static final String AFTER_ANY = "의에도만로들께까부처보마뿐";

    private static final String AFTER_VOWEL = AFTER_ANY + "가는를와";
    private static final String AFTER_CONSONANT = AFTER_ANY + "이은을과으";

    final List<List<Term>> keys = new ArrayList<>();
    final List<Term> otherKeys = new ArrayList<>();
    final List<Term> spellings = new ArrayList<>();
    final List<List<Term>> phrases = new ArrayList<>();

    TermCollector(String text, Language language) {
        for (List<Token> tokens : Tokenizer.paragraphs(text)) {
            addWords(tokens, language);
            addJoinedWords(tokens, language);
            for (Reading reading : Reading.values()) {
                if (reading.addsTo(tokens)) {
                    phrases.add(reading.of(tokens).stream()
                            .map(word -> Term.of(reading.spell(word), word))
                            .toList());
                }
            }
        }
    }

    private void addWords(List<Token> tokens, Language language) {
        List<Term> first = new ArrayList<>(tokens.size());
        for (Token word : Reading.PLAIN.of(tokens)) {
            first.add(addWord(word, language));
            if (word.type() == Token.Type.KOREAN_START && isSyllableWithParticle(word.spelling())) {
                otherKeys.add(new Term(word.spelling().substring(0, 1), word.start(), word.start() + 1));
            }
        }
        keys.add(first);
    }

    private void addJoinedWords(List<Token> tokens, Language language) {
        for (int first = 0; first < tokens.size(); first++) {
            Token joined = tokens.get(first);
            int most = joined.link() == Token.Link.NONE ? tokens.size() : MOST_JOINED;
            for (int parts = 2; parts <= most && isLinked(tokens, first + parts - 1); parts++) {
                joined = joined.join(tokens.get(first + parts - 1));
                if (parts <= MOST_JOINED || !isLinked(tokens, first + parts)) {
                    otherKeys.add(addWord(joined, language));
                }
            }
        }
    }

    /** Gives the word's first key, and adds all else. */
    private Term addWord(Token word, Language language) {
        List<String> all = language.keysOfText(word);
        for (int at = 1; at < all.size(); at++) {
            otherKeys.add(Term.of(all.get(at), word));
        }
        if (!all.contains(word.spelling())) {
            spellings.add(Term.of(word.spelling(), word));
        }
        if (!word.before().isEmpty() || !word.after().isEmpty()) {
            Stream.of(word.withSymbols(), word.before() + word.spelling(), word.spelling() + word.after())
                    .distinct()
                    .filter(name -> !name.equals(word.spelling()))
                    .forEach(name -> otherKeys.add(new Term(
                            name, word.start(), word.end() + word.after().length())));
        }
        return Term.of(all.get(0), word);
    }

    private static boolean isSyllableWithParticle(String pair) {
        // Unicode has each open syllable, followed by its 27 closed ones.
        boolean endsInVowel = (pair.charAt(0) - '가') % 28 == 0;
        return pair.length() == 2 && (endsInVowel ? AFTER_VOWEL : AFTER_CONSONANT).indexOf(pair.charAt(1)) >= 0;
    }

    private static boolean isLinked(List<Token> tokens, int index) {
        return index < tokens.size() && tokens.get(index).link() != Token.Link.NONE;
    }
}

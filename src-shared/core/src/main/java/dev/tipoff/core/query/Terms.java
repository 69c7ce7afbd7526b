package dev.tipoff.core.query;

import dev.tipoff.core.query.Query.Any;
import dev.tipoff.core.query.Query.Facet;
import dev.tipoff.core.query.Query.Near;
import dev.tipoff.core.query.Query.Phrase;
import dev.tipoff.core.query.Query.Prefix;
import dev.tipoff.core.query.Query.Scope;
import dev.tipoff.core.query.Query.Value;
import dev.tipoff.core.query.Query.Word;
import dev.tipoff.core.query.Warnings.Kind;
import dev.tipoff.text.tokens.CharacterClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns one query's words and phrases into leaves, and counts them. A leaf's text is in lower case, has no symbols
 * around it but a name's, and gives at least one token; where that leaves nothing, the answer is empty.
 */
final class Terms {
    private static final int MIN_PREFIX = 3;
    private static final int MAX_DISTANCE = 100;
    private static final Set<String> OPERATORS = Set.of("NOT", "NEAR", "ONEAR", "ADJ", "AROUND", "XOR", "ANDNOT");
    private static final Pattern ANY_FIELD = Pattern.compile("\\p{IsLatin}[\\p{IsLatin}0-9_]*+:");
    private static final Pattern COLON_BETWEEN_LETTERS = Pattern.compile("\\p{L}:\\p{L}");
    private static final Pattern DISTANCE = Pattern.compile("~0*([0-9]{1,3})");
    private static final Pattern SYMBOLS_OF_NAME = Pattern.compile("[+#]{1,3}+$");
    private static final Pattern UNSPACED = Pattern.compile("[^ ]++");

    private final TypedText typed;
    private final int limit;
    private final GrammarVersion version;
    private final Warnings warnings;
    private int count;

    Terms(TypedText typed, int limit, GrammarVersion version, Warnings warnings) {
        this.version = version;
        this.typed = typed;
        this.limit = limit;
        this.warnings = warnings;
    }

    /** Whether the word is an operator in any letter case when it stands between two terms. */
    static boolean joinsTerms(String word) {
        return word.equalsIgnoreCase("and") || word.equalsIgnoreCase("or") || word.equalsIgnoreCase("and/or");
    }

    Optional<Query> word(QueryToken token, Field field) {
        int position = typed.position(token.start());
        if (token.text().chars().allMatch(Punctuation::isDash)) {
            warnings.add(Kind.LONE_DASH, position);
            return Optional.empty();
        }
        if (field instanceof Field.Text text) {
            return word(token.text(), text.scope(), position);
        }
        if (token.text().contains("*")) {
            throw new QueryError(
                    "This field is compared as a whole, so it takes no *. List the values: tag:(a OR b).", position);
        }
        return value(token.text(), ((Field.Whole) field).facet(), position);
    }

    Optional<Query> phrase(QueryToken token, @Nullable QueryToken distance, Field field) {
        int position = typed.position(token.start());
        if (field instanceof Field.Text text) {
            return phrase(token, distance == null ? 0 : distance(distance), text.scope(), position);
        }
        if (distance != null) {
            throw new QueryError("This field is compared as a whole. Remove the ~.", typed.position(distance.start()));
        }
        if (token.text().contains("*")) {
            warnings.add(Kind.STAR_IN_VALUE, token.text(), position);
        }
        return value(token.text(), ((Field.Whole) field).facet(), position);
    }

    private Optional<Query> value(String typedValue, Facet facet, int position) {
        String value = WordEdges.lowerCase(typedValue).replaceAll(" ++", " ").trim();
        if (value.isEmpty()) {
            return Optional.empty();
        }
        count(1, position);
        return Optional.of(new Value(facet, value));
    }

    private Optional<Query> word(String typedWord, Scope scope, int position) {
        String word = WordEdges.lowerCase(typedWord);
        String trimmed = trim(word);
        String bare = WordEdges.trim(word, GrammarVersion.V1);
        ForeignSyntax.refuseOperators(word, bare, position);
        ForeignSyntax.refuseOneLetterWildcard(word, position);
        if (Field.LABEL.matcher(bare).lookingAt()
                || Field.LABEL.matcher(trimmed).lookingAt()) {
            throw new QueryError("A field's name must start its word. Remove the symbols before it.", position);
        }
        boolean isPrefix = word.contains("*");
        if (isPrefix) {
            requirePrefix(word, trimmed, position);
        }
        if (trimmed.isEmpty()) {
            if (!word.equals("&") && !word.chars().allMatch(Punctuation::isStop)) {
                warnings.add(Kind.TERM_IGNORED, typedWord, position);
            }
            return Optional.empty();
        }
        count(1, position);
        boolean isUrl = ForeignSyntax.URL.matcher(trimmed).lookingAt();
        warnOfWord(typedWord, trimmed, isUrl, position);
        if (isPrefix) {
            return Optional.of(new Prefix(scope, trimmed));
        }
        if (!isUrl && COLON_BETWEEN_LETTERS.matcher(trimmed).find()) {
            return Optional.of(joinedOrApart(trimmed, scope, position));
        }
        // These have no inflections, and only quotes keep them from being operators in the interpretation.
        return Optional.of(joinsTerms(trimmed) ? new Phrase(scope, trimmed) : new Word(scope, trimmed));
    }

    /** “re:Invent” may be one word, or two as “Breaking: flood” is. */
    private Query joinedOrApart(String word, Scope scope, int position) {
        List<String> joined = trimmedWords(word);
        List<String> apart = trimmedWords(word.replace(':', ' '));
        count(joined.size() + apart.size() - 1, position);
        Query asTyped = new Phrase(scope, String.join(" ", joined));
        return joined.equals(apart) ? asTyped : new Any(List.of(asTyped, new Phrase(scope, String.join(" ", apart))));
    }

    private void warnOfWord(String typedWord, String trimmed, boolean isUrl, int position) {
        Matcher field = ANY_FIELD.matcher(typedWord);
        if (isUrl) {
            warnings.add(Kind.URL_AS_TEXT, typedWord, position);
        } else if (field.lookingAt()) {
            warnings.add(Kind.UNKNOWN_FIELD, field.group(), position);
        } else if (OPERATORS.contains(typedWord) || joinsTerms(trimmed)) {
            warnings.add(Kind.OPERATOR_AS_WORD, typedWord, position);
        } else if (typedWord.equalsIgnoreCase("not")) {
            warnings.add(Kind.LOWERCASE_NOT, typedWord, position);
        } else if (losesSymbol(typedWord) || losesEnds(WordEdges.lowerCase(typedWord), trimmed)) {
            warnings.add(Kind.SYMBOLS_IGNORED, typedWord, position);
        }
    }

    private void requirePrefix(String word, String trimmed, int position) {
        int star = word.indexOf('*');
        String stem = word.substring(0, star);
        if (trim(stem).isEmpty()) {
            throw new QueryError("A * must follow the start of a word, as in electr*.", position);
        }
        if (!trim(word.substring(star)).isEmpty() || trimmed.contains("*")) {
            throw new QueryError("A * can only end a word, as in electr*. List other spellings with OR.", position);
        }
        boolean isLongEnough = CharacterClass.of(stem.codePointBefore(star)) == CharacterClass.IDEOGRAPH
                ? trimmed.codePoints().filter(Character::isLetterOrDigit).count() >= MIN_PREFIX
                : WordEdges.lastPart(stem) >= MIN_PREFIX;
        if (!isLongEnough) {
            throw new QueryError("A * needs at least three letters right before it, as in ele*.", position);
        }
    }

    private Optional<Query> phrase(QueryToken token, int distance, Scope scope, int position) {
        List<String> words = new ArrayList<>();
        Matcher typedWords = UNSPACED.matcher(withoutQuotesAndBrackets(token.text()));
        while (typedWords.find()) {
            String word = phraseWord(typedWords.group(), typed.position(token.start() + 1 + typedWords.start()));
            if (!word.isEmpty()) {
                words.add(word);
            } else if (version.keepsSymbols() && typedWords.group().equals("&") && !words.isEmpty()) {
                words.add("&");
            }
        }
        while (!words.isEmpty() && words.get(words.size() - 1).equals("&")) {
            words.remove(words.size() - 1);
        }
        if (words.isEmpty()) {
            warnings.add(Kind.TERM_IGNORED, '"' + token.text() + '"', position);
            return Optional.empty();
        }
        String text = String.join(" ", words);
        int parts = WordEdges.parts(text);
        boolean isNear = distance > 0 && parts > 1;
        // Elasticsearch makes a clause of each token of an unordered phrase.
        count(isNear ? parts : words.size() - Collections.frequency(words, "&"), position);
        return Optional.of(isNear ? new Near(scope, text, distance) : new Phrase(scope, text));
    }

    private String phraseWord(String typedWord, int position) {
        if (typedWord.contains("*")) {
            throw new QueryError(
                    "A * does not work inside quotes. Spell the phrases out, and join them with OR.", position);
        }
        String word = WordEdges.lowerCase(typedWord);
        ForeignSyntax.refuseOneLetterWildcard(word, position);
        String trimmed = trim(word);
        if (losesSymbol(word)) {
            warnings.add(trimmed.isEmpty() ? Kind.TERM_IGNORED : Kind.SYMBOLS_IGNORED, typedWord, position);
        }
        return trimmed;
    }

    private int distance(QueryToken token) {
        Matcher number = DISTANCE.matcher(token.text());
        if (!number.matches() || Integer.parseInt(number.group(1)) > MAX_DISTANCE) {
            throw new QueryError(
                    "A ~ needs a whole number up to " + MAX_DISTANCE + " after it, as in \"bank merger\"~5.",
                    typed.position(token.start()));
        }
        return Integer.parseInt(number.group(1));
    }

    private void count(int terms, int position) {
        count += terms;
        if (count > limit) {
            throw new QueryError(
                    "The query is past the limit of " + limit + " terms. Split it into several.", position);
        }
    }

    private String trim(String word) {
        return WordEdges.trim(word, version);
    }

    private List<String> trimmedWords(String text) {
        return UNSPACED.matcher(withoutQuotesAndBrackets(text))
                .results()
                .map(word -> trim(word.group()))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static String withoutQuotesAndBrackets(String text) {
        char[] chars = text.toCharArray();
        for (int at = 0; at < chars.length; at++) {
            boolean isQuote = Punctuation.isQuote(chars[at]) && !Punctuation.isAbbreviationMark(text, at);
            if (isQuote || Punctuation.opens(chars[at]) || Punctuation.closes(chars[at])) {
                chars[at] = ' ';
            }
        }
        return new String(chars);
    }

    /** Whether the word has a sign that carries meaning, as in #metoo and $5, and is not searched for. */
    private boolean losesSymbol(String word) {
        String trimmed = trim(word);
        String rest = word.replace(trimmed, SYMBOLS_OF_NAME.matcher(trimmed).replaceFirst(""));
        return rest.codePoints().anyMatch(point -> switch (Character.getType(point)) {
            case Character.MATH_SYMBOL, Character.CURRENCY_SYMBOL -> true;
            case Character.OTHER_NUMBER ->
                !version.keepsSymbols() || !CharacterClass.of(point).startsToken();
            case Character.OTHER_SYMBOL -> !CharacterClass.of(point).startsToken();
            default -> "#%@§".indexOf(point) >= 0;
        });
    }

    /** Whether trimming took more than a wildcard, a plural's apostrophe or a sentence's punctuation. */
    private static boolean losesEnds(String word, String trimmed) {
        return !word.startsWith(trimmed)
                || !word.substring(trimmed.length())
                        .chars()
                        .allMatch(point -> point == '*' || point == '\'' || Punctuation.isStop(point));
    }
}

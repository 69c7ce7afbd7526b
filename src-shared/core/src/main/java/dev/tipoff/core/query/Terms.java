package dev.tipoff.core.query;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.query.Query.Any;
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

    private static final int MAX_DISTANCE = 100;
    private static final Set<String> OPERATORS =
            Set.of("NOT", "NEAR", "ONEAR", "ADJ", "AROUND", "ATLEAST", "XOR", "ANDNOT");
    private static final Pattern ANY_FIELD =
            Pattern.compile("\\p{IsLatin}[\\p{IsLatin}0-9_]*+(?::|[\\w-]++:(?=[<>0-9]|within))");
    private static final Pattern BARE_COMPARISON = Pattern.compile("(?:[A-Za-z][\\w-]*+)?+[<>]=?+(?:[0-9].*+)?+");
    private static final Pattern COLON_BETWEEN_LETTERS = Pattern.compile("\\p{L}:\\p{L}");
    private static final Pattern DISTANCE = Pattern.compile("~0*([0-9]{1,3})");
    private static final Pattern SYMBOLS_OF_NAME = Pattern.compile("[+#]{1,3}+$");
    private static final Pattern UNSPACED = Pattern.compile("[^ ]++");

    private final TypedText typed;
    private final int limit;
    private final GrammarVersion version;
    private final FieldNames names;
    private final SiteFields declared;
    private final Warnings warnings;
    private int count;

    /** @param declared today's, for the warnings */
    Terms(TypedText typed, int limit, FieldNames names, SiteFields declared, Warnings warnings) {
        this.version = names.version();
        this.names = names;
        this.declared = declared;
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
            return word(token.text(), text, position);
        }
        if (token.text().contains("*") && !field.equals(new Field.Whole(Value.SITE))) {
            throw new QueryError(Message.of("query_star_in_value"), position);
        }
        return value(token.text(), field, position);
    }

    Optional<Query> phrase(QueryToken token, @Nullable QueryToken distance, Field field) {
        int position = typed.position(token.start());
        if (field instanceof Field.Text text) {
            return phrase(token, distance == null ? 0 : distance(distance), text, position);
        }
        if (distance != null) {
            throw new QueryError(Message.of("query_distance_on_value"), typed.position(distance.start()));
        }
        if (token.text().contains("*")) {
            warnings.add(Kind.STAR_IN_VALUE, token.text(), position);
        }
        return value(token.text(), field, position);
    }

    private Optional<Query> value(String typedValue, Field field, int position) {
        String value = WordEdges.lowerCase(typedValue).replaceAll(" ++", " ").trim();
        if (value.isEmpty()) {
            return Optional.empty();
        }
        count(1, position);
        return Optional.of(
                field instanceof Field.Listed listed && listed.of() instanceof Field.Text text
                        ? new Query.TermInList(text.scope(), Filters.listName(value, position), text.cased())
                        : Filters.of(field, value, position));
    }

    private Optional<Query> word(String typedWord, Field.Text field, int position) {
        Scope scope = field.scope();
        String word = WordEdges.lowerCase(typedWord);
        String trimmed = trim(word);
        String bare = WordEdges.trim(word, GrammarVersion.V1);
        ForeignSyntax.refuseOperators(word, bare, position);
        ForeignSyntax.refuseOneLetterWildcard(word, position);
        if (names.at(bare, 0).isPresent() || names.at(trimmed, 0).isPresent()) {
            throw new QueryError(Message.of("query_symbols_before_field"), position);
        }
        if (version.hasOperators() && bare.startsWith("atleast/")) {
            throw new QueryError(Message.of("query_atleast_without_number"), position);
        }
        String starred = Wildcards.starred(word, trimmed, version, position);

        if (trimmed.isEmpty()) {
            if (!word.equals("&") && !word.chars().allMatch(Punctuation::isStop)) {
                warnings.add(Kind.TERM_IGNORED, typedWord, position);
            }
            return Optional.empty();
        }
        count(1, position);
        boolean isUrl = ForeignSyntax.URL.matcher(trimmed).lookingAt();
        warnOfWord(typedWord, trimmed, isUrl, position);
        if (field.cased()) {
            return Optional.of(new Query.Spelling(scope, starred.replace(trimmed, trim(typedWord)), true));
        }
        if (!starred.equals(trimmed)) {
            return Optional.of(
                    starred.startsWith("*") ? new Query.Spelling(scope, starred, false) : new Prefix(scope, trimmed));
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
            warnings.add(Kind.UNKNOWN_FIELD, field.group(), FieldNames.listed(declared), position);
        } else if (BARE_COMPARISON.matcher(typedWord).matches() && !declared.isEmpty()) {
            warnings.add(Kind.COMPARISON_AS_TEXT, typedWord, FieldNames.listed(declared), position);
        } else if (OPERATORS.contains(typedWord) || joinsTerms(trimmed)) {
            warnings.add(Kind.OPERATOR_AS_WORD, typedWord, position);
        } else if (typedWord.equalsIgnoreCase("not")) {
            warnings.add(Kind.LOWERCASE_NOT, typedWord, position);
        } else if (losesSymbol(typedWord)
                || losesEnds(WordEdges.lowerCase(typedWord).replace("*", ""), trimmed)) {
            warnings.add(Kind.SYMBOLS_IGNORED, typedWord, position);
        }
    }

    private Optional<Query> phrase(QueryToken token, int distance, Field.Text field, int position) {
        Scope scope = field.scope();
        List<String> words = new ArrayList<>();
        Matcher typedWords = UNSPACED.matcher(withoutQuotesAndBrackets(token.text()));
        while (typedWords.find()) {
            String word = phraseWord(
                    typedWords.group(), field.cased(), typed.position(token.start() + 1 + typedWords.start()));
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
        if (field.cased() || text.contains("*")) {
            if (isNear) {
                throw new QueryError(Message.of("query_distance_with_star_or_case"), position);
            }

            return Optional.of(new Query.Spelling(scope, text, field.cased()));
        }
        return Optional.of(isNear ? new Near(scope, text, distance) : new Phrase(scope, text));
    }

    private String phraseWord(String typedWord, boolean cased, int position) {
        if (typedWord.contains("*") && !version.hasOperators()) {
            throw new QueryError(Message.of("query_star_in_quotes"), position);
        }
        String word = WordEdges.lowerCase(typedWord);
        ForeignSyntax.refuseOneLetterWildcard(word, position);
        String trimmed = trim(word);
        if (losesSymbol(word)) {
            warnings.add(trimmed.isEmpty() ? Kind.TERM_IGNORED : Kind.SYMBOLS_IGNORED, typedWord, position);
        }
        String starred = Wildcards.starred(word, trimmed, version, position);
        return cased ? starred.replace(trimmed, trim(typedWord)) : starred;
    }

    private int distance(QueryToken token) {
        Matcher number = DISTANCE.matcher(token.text());
        if (!number.matches() || Integer.parseInt(number.group(1)) > MAX_DISTANCE) {
            throw new QueryError(
                    Message.of("query_distance_without_number", String.valueOf(MAX_DISTANCE)),
                    typed.position(token.start()));
        }
        return Integer.parseInt(number.group(1));
    }

    void count(int terms, int position) {
        count += terms;
        if (count > limit) {
            throw new QueryError(Message.of("query_too_many_terms", limit), position);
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

    static String withoutQuotesAndBrackets(String text) {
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
                        .allMatch(point -> point == '\'' || Punctuation.isStop(point));
    }
}

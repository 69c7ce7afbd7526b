package dev.tipoff.core.query;

import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.query.QueryToken.Role;
import dev.tipoff.core.query.Warnings.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts one query into tokens. */
final class Lexer {
    private static final Pattern DISTANCE = Pattern.compile("~| ++~[0-9]");
    private static final Pattern BRACKETED_PROXIMITY =
            Pattern.compile("(?i:around|near|onear|adj)\\([0-9]++\\)|(?:AROUND|NEAR) ++\\([0-9]++\\)");
    private static final Pattern REQUIRED_MARK = Pattern.compile("\\+(?=[\\p{L}\\p{Ps}\\p{Pi}\\p{Pf}\"'])");

    /** A comma between two digits stays, so that "1,200" can be refused whole. */
    private static final String BOUND = "(?:[^ ,;|&()\\[\\]{}]|(?<=[0-9]),(?=[0-9]))++";

    /** What a number, a date or a location is asked for with, which may hold a minus, spaces or brackets. */
    private static final Pattern COMPARISON =
            Pattern.compile("(?i:within) *+\\([^()]*+\\)|[<>=≤≥]=?+ *+" + BOUND + "|(?=[-−+]?+\\.?+[0-9]|\\.\\.)"
                    + BOUND + "(?:(?: ++\\.\\.|(?<=\\.\\.)) *+(?=[-−]?+[0-9])" + BOUND + ")?+");

    private final FieldNames names;

    /** The field of each open bracket, and of the whole. */
    private final Deque<Field> groups = new ArrayDeque<>(List.of(Field.ANYWHERE));

    /** That of the next term. */
    private Field field = Field.ANYWHERE;

    private final TypedText typed;
    private final String text;
    private final Warnings warnings;
    private final List<QueryToken> tokens = new ArrayList<>();
    private int at;

    private Lexer(TypedText typed, FieldNames names, Warnings warnings) {
        this.names = names;
        this.typed = typed;
        this.text = typed.text();
        this.warnings = warnings;
    }

    /** The last token is always {@link Role#END}. */
    static List<QueryToken> tokens(TypedText typed, FieldNames names, Warnings warnings) {
        Lexer lexer = new Lexer(typed, names, warnings);
        while (lexer.at < lexer.text.length()) {
            lexer.next();
        }
        lexer.take(Role.END, lexer.at);
        lexer.findLowerCaseOperators();
        return lexer.tokens;
    }

    private void next() {
        char first = text.charAt(at);
        Matcher comparison = ahead(COMPARISON);
        if (first == ' ') {
            at++;
        } else if (field instanceof Field.Typed && comparison.lookingAt()) {
            take(Role.WORD, comparison.end());
        } else if (Punctuation.isComma(first)) {
            comma();
        } else if (Punctuation.opens(first)) {
            take(Role.OPEN, at + 1);
        } else if (Punctuation.closes(first)) {
            take(Role.CLOSE, at + 1);
        } else if (first == '|') {
            take(Role.OR, at + (charAt(at + 1) == '|' ? 2 : 1));
        } else if (text.startsWith("&&", at)) {
            take(Role.AND, at + 2);
        } else if (Punctuation.isQuote(first)) {
            doubleQuoted();
        } else if (Punctuation.isDash(first)) {
            dashes();
        } else if (first != '\'' || !singleQuoted()) {
            fieldOrWord();
        }
    }

    private void comma() {
        int comma = at++;
        while (at < text.length() && text.charAt(at) == ' ') {
            at++;
        }
        if (at < text.length() && !tokens.isEmpty()) {
            warnings.add(Kind.COMMA_AS_SPACE, text.substring(comma, comma + 1), typed.position(comma));
        }
    }

    private void doubleQuoted() {
        String family = Punctuation.familyOf(text.charAt(at));
        for (int close = at + 1; close < text.length(); close++) {
            if (family.indexOf(text.charAt(close)) >= 0 && !Punctuation.isAbbreviationMark(text, close)) {
                phrase(close);
                return;
            }
        }
        throw new QueryError(Message.of("query_lone_quote"), typed.position(at));
    }

    /** Single quotes make a phrase only where one starts a word and the next that is not inside a word ends one. */
    private boolean singleQuoted() {
        if (!isLetterOrDigit(at + 1)) {
            return false;
        }
        for (int close = at + 2; close < text.length() && !Punctuation.isQuote(text.charAt(close)); close++) {
            if (text.charAt(close) == '\'' && !(isLetterOrDigit(close - 1) && isLetterOrDigit(close + 1))) {
                if (text.charAt(close - 1) == ' ' || isLetterOrDigit(close + 1)) {
                    return false;
                }
                warnings.add(Kind.SINGLE_QUOTES, typed.position(at));
                phrase(close);
                return true;
            }
        }
        return false;
    }

    private void phrase(int close) {
        add(new QueryToken(Role.PHRASE, text.substring(at + 1, close), at, close + 1));
        if (ahead(DISTANCE).lookingAt()) {
            at = text.indexOf('~', at);
            take(Role.DISTANCE, wordEnd());
        }
    }

    private void dashes() {
        int end = at;
        while (Punctuation.isDash(charAt(end))) {
            end++;
        }
        char following = charAt(end);
        if (following == ' ' || following == '|' || Punctuation.closes(following) || Punctuation.isComma(following)) {
            take(Role.WORD, end);
            return;
        }
        boolean afterTerm =
                !tokens.isEmpty() && last().end() == at && last().role().endsTerm();
        if (end > at + 1 || !Punctuation.isMinus(text.charAt(at)) || afterTerm) {
            warnings.add(Kind.DASH_AS_MINUS, typed.position(at));
        } else if (Character.isDigit(following)) {
            warnings.add(Kind.NUMBER_EXCLUDED, typed.position(at));
        }
        take(Role.NOT, end);
    }

    private void fieldOrWord() {
        boolean attached =
                !tokens.isEmpty() && last().end() == at && !last().role().endsTerm();
        boolean afterField = attached && last().role() == Role.FIELD;
        Optional<String> name = names.at(text, at)
                // A value may look like a field: tag:source:wire.
                .filter(label -> !afterField || field instanceof Field.Text || label.equalsIgnoreCase("list"));
        if (name.isPresent()) {
            add(new QueryToken(Role.FIELD, name.get(), at, at + name.get().length() + 1));
        } else if (afterField && !(field instanceof Field.Text)) {
            take(Role.WORD, wordEnd());

        } else if (ahead(REQUIRED_MARK).lookingAt()) {
            // Other tools mark a required term so, and here every term is required.
            at++;
        } else if (ahead(BRACKETED_PROXIMITY).lookingAt()) {
            throw ForeignSyntax.proximity(typed.position(at));
        } else {
            int end = wordEnd();
            boolean isOperand = afterField || (attached && Punctuation.isDash(text.charAt(at - 1)));
            take(roleOf(text.substring(at, end), isOperand), end);
        }
    }

    private Role roleOf(String word, boolean isOperand) {
        if (names.version().hasOperators() && Positions.AT_LEAST.matcher(word).matches()) {
            return Role.AT_LEAST;
        }
        if (isOperand) {
            return Role.WORD;
        }
        if (names.version().hasOperators() && Positions.NEAR.matcher(word).matches()) {
            return Role.NEAR;
        }
        return switch (word) {
            case "AND" -> Role.AND;
            case "OR", "AND/OR" -> Role.OR;
            case "NOT" -> Role.NOT;
            default -> Role.WORD;
        };
    }

    private int wordEnd() {
        boolean isUrl = ahead(ForeignSyntax.URL).lookingAt();
        int end = at + 1;
        while (end < text.length() && !endsWord(end, isUrl)) {
            end++;
        }
        return end;
    }

    private boolean endsWord(int index, boolean isUrl) {
        char here = text.charAt(index);
        boolean afterDigit = Character.isDigit(text.charAt(index - 1));
        if (Punctuation.isComma(here)) {
            return !isUrl && !(afterDigit && Character.isDigit(charAt(index + 1)));
        }
        if (Punctuation.isQuote(here)) {
            boolean isInchMark = (here == '"' || here == '”') && afterDigit && !isLetterOrDigit(index + 1);
            return !isInchMark && !Punctuation.isAbbreviationMark(text, index);
        }
        return here == ' '
                || here == '|'
                || text.startsWith("&&", index)
                || Punctuation.opens(here)
                || Punctuation.closes(here);
    }

    private void findLowerCaseOperators() {
        for (int i = 1; i < tokens.size() - 1; i++) {
            QueryToken token = tokens.get(i);
            if (token.role() == Role.WORD
                    && Terms.joinsTerms(token.text())
                    && tokens.get(i - 1).role().endsTerm()
                    && tokens.get(i + 1).role().startsTerm()) {
                Role operator = token.text().equalsIgnoreCase("and") ? Role.AND : Role.OR;
                tokens.set(i, new QueryToken(operator, token.text(), token.start(), token.end()));
            }
        }
    }

    private void take(Role role, int end) {
        add(new QueryToken(role, text.substring(at, end), at, end));
    }

    private void add(QueryToken token) {
        tokens.add(token);
        at = token.end();
        if (token.role() == Role.OPEN) {
            groups.push(field);
        } else if (token.role() == Role.CLOSE && groups.size() > 1) {
            groups.pop();
        }
        if (token.role() == Role.FIELD) {
            field = names.named(token.text(), field).orElseThrow();
        } else if (token.role() != Role.NOT && token.role() != Role.AT_LEAST) {
            field = groups.element();
        }
    }

    private QueryToken last() {
        return tokens.get(tokens.size() - 1);
    }

    private Matcher ahead(Pattern pattern) {
        return pattern.matcher(text).region(at, text.length());
    }

    private char charAt(int index) {
        return index < text.length() ? text.charAt(index) : ' ';
    }

    private boolean isLetterOrDigit(int index) {
        return index < text.length() && Character.isLetterOrDigit(text.codePointAt(index));
    }
}

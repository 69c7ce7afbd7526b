package dev.tipoff.core.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gathers one query's warnings. Each is given once, and only the first few of a kind, so that they get read. */
final class Warnings {
    private static final int MAX_OF_A_KIND = 5;
    private static final int MAX_EXCERPT = 40;

    /** The names, in kebab case, are the public codes. */
    enum Kind {
        SYMBOLS_IGNORED("The symbols in “%s” are not searched for: only its letters and digits are."),
        TERM_IGNORED("“%s” has no letters or digits, and is left out."),
        LONE_DASH("A dash on its own is left out. To exclude a word, put the minus right before it: -car."),
        DASH_AS_MINUS("This dash excludes what follows it. Remove it to search for that instead."),
        NUMBER_EXCLUDED("The minus excludes articles that contain the number. Remove it to search for the number."),
        LOWERCASE_NOT("“%s” is searched for as a word. To exclude something, write NOT in capitals, or a minus."),
        OPERATOR_AS_WORD("“%s” is searched for as a word here, not read as an operator."),
        FOREIGN_OPERATOR("“%s” is searched for as a word. The operator is %s, in every language."),
        UNKNOWN_LANGUAGE(
                "“%s” is not a language's code, such as de or pt-BR. The default language's word forms are used."),
        UNKNOWN_FIELD("“%s” is not a field, and is searched for as text. The fields are " + Field.NAMES + "."),
        URL_AS_TEXT("“%s” is searched for in the text of articles. For one site's articles, use source:example.org."),
        COMMA_AS_SPACE("“%s” separates like a space, so both sides must match. For either side, write OR."),
        SINGLE_QUOTES("The single quotes are read as quoting a phrase. Remove them if they are apostrophes."),
        STAR_IN_VALUE("The * in “%s” is not a wildcard: this field is compared as a whole."),
        EXCLUDED_OPTION("An exclusion is one side of an OR, so articles that contain it can still match. "
                + "To exclude both sides, write -(a OR b)."),
        NEVER_MATCHES("“%s” is both required and excluded, so nothing can match.");

        private final String detail;

        Kind(String detail) {
            this.detail = detail;
        }

        String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Map<Kind, List<Warning>> byKind = new EnumMap<>(Kind.class);

    /** Enough of the reader's text to recognise it in a message. */
    static String excerpt(String text) {
        return text.codePointCount(0, text.length()) <= MAX_EXCERPT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_EXCERPT)) + "…";
    }

    void add(Kind kind, int position) {
        add(kind, "", position);
    }

    void add(Kind kind, String subject, int position) {
        add(kind, subject, "", position);
    }

    void add(Kind kind, String subject, String remedy, int position) {
        List<Warning> given = byKind.computeIfAbsent(kind, unused -> new ArrayList<>());
        if (given.size() < MAX_OF_A_KIND) {
            String detail = kind.detail.formatted(excerpt(subject), remedy);
            if (given.stream().noneMatch(warning -> warning.detail().equals(detail))) {
                given.add(new Warning(kind.code(), detail, position));
            }
        }
    }

    List<Warning> inOrder() {
        return byKind.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(Warning::position))
                .toList();
    }
}

package dev.tipoff.core.query;

import dev.tipoff.core.i18n.Message;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
        UNKNOWN_FIELD("“%s” is not a field, and is searched for as text. The fields are %s."),
        COMPARISON_AS_TEXT(
                "“%s” is searched for as text. A comparison follows a field and a colon, as in price:<=900. The fields are %s."),
        COMMON_WORD(
                "“%s” also finds “%s”, since letter case does not count. For the capitals alone, put case: before it."),
        URL_AS_TEXT("“%s” is searched for in the text of articles. For one site's articles, use source:example.org."),
        COMMA_AS_SPACE("“%s” separates like a space, so both sides must match. For either side, write OR."),
        SINGLE_QUOTES("The single quotes are read as quoting a phrase. Remove them if they are apostrophes."),
        STAR_IN_VALUE("The * in “%s” is not a wildcard: this field is compared as a whole."),
        EXCLUDED_OPTION("An exclusion is one side of an OR, so articles that contain it can still match. "
                + "To exclude both sides, write -(a OR b)."),
        NEVER_MATCHES("“%s” is both required and excluded, so nothing can match."),
        PREFIX_FINDS_MORE("A phrase is matched exactly. With a * at its end, as in %s, it would also find %s."),
        READ_OTHERWISE(
                "This search keeps the meaning that it was saved with, until its text is edited. Typed today, it would be %2$s"),
        ENTRY_AS_PHRASE("“%s” is one phrase: an entry takes no operators. Give each alternative an entry of its own."),
        UNKNOWN_LIST("The list “%s” has been deleted, so it counts as empty.");

        private final String detail;

        Kind(String detail) {
            this.detail = detail;
        }

        String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        Warning of(String subject, String remedy, int position, @Nullable String suggestion) {
            return new Warning(
                    code(), Message.verbatim(detail.formatted(excerpt(subject), remedy)), position, suggestion);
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
        add(kind, () -> kind.of(subject, remedy, position, null));
    }

    void add(Kind kind, Supplier<Warning> next) {
        List<Warning> given = byKind.computeIfAbsent(kind, unused -> new ArrayList<>());
        if (given.size() < MAX_OF_A_KIND) {
            Warning warning = next.get();
            if (given.stream().noneMatch(other -> other.wording().equals(warning.wording()))) {
                given.add(warning);
            }
        }
    }

    boolean has(int position) {
        return byKind.values().stream().flatMap(List::stream).anyMatch(warning -> warning.position() == position);
    }

    List<Warning> inOrder() {
        return byKind.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(Warning::position))
                .toList();
    }
}

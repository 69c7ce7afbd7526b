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
        SYMBOLS_IGNORED,
        TERM_IGNORED,
        LONE_DASH,
        DASH_AS_MINUS,
        NUMBER_EXCLUDED,
        LOWERCASE_NOT,
        OPERATOR_AS_WORD,
        FOREIGN_OPERATOR,
        UNKNOWN_LANGUAGE,
        UNKNOWN_FIELD,
        COMPARISON_AS_TEXT,
        COMMON_WORD,
        URL_AS_TEXT,
        COMMA_AS_SPACE,
        SINGLE_QUOTES,
        STAR_IN_VALUE,
        EXCLUDED_OPTION,
        NEVER_MATCHES,
        PREFIX_FINDS_MORE,
        READ_OTHERWISE,
        ENTRY_AS_PHRASE,
        UNKNOWN_LIST;

        String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        String key() {
            return "warning_" + name().toLowerCase(Locale.ROOT);
        }

        Warning of(String subject, Object remedy, int position, @Nullable String suggestion) {
            return new Warning(code(), Message.of(key(), excerpt(subject), remedy), position, suggestion);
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

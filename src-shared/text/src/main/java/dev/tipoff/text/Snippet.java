package dev.tipoff.text;

import java.util.List;
import java.util.stream.Collectors;

/** A few lines of an article as plain text, with the words that matched set apart. */
public record Snippet(List<Span> spans) {

    public record Span(String text, boolean matched) {}

    public static Snippet plain(String text) {
        return new Snippet(text.isEmpty() ? List.of() : List.of(new Span(text, false)));
    }

    public String text() {
        return spans.stream().map(Span::text).collect(Collectors.joining());
    }
}

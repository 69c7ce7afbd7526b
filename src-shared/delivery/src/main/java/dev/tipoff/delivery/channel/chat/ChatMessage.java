package dev.tipoff.delivery.channel.chat;

import dev.tipoff.text.OneLine;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A message for any chat service. No part of it is empty, since Slack refuses that.
 *
 * @param notification the one line that a phone shows
 */
record ChatMessage(String notification, Span heading, List<Paragraph> paragraphs) {

    enum Style {
        PLAIN,
        BOLD,
        SUBTLE
    }

    /** @param link in ASCII, with nothing in it that could end it */
    record Span(String text, Style style, @Nullable String link) {
        Span {
            text = OneLine.flatten(text);
        }

        Span(String text, Style style) {
            this(text, style, null);
        }
    }

    record Line(List<Span> spans) {
        Line {
            spans = spans.stream().filter(span -> !span.text().isEmpty()).toList();
        }

        Line(Span only) {
            this(List.of(only));
        }
    }

    record Paragraph(List<Line> lines) {
        Paragraph {
            lines = lines.stream().filter(line -> !line.spans().isEmpty()).toList();
        }
    }

    /** At four bytes each, it stays below the kilobyte that ntfy allows a title. */
    private static final int LONGEST_NOTIFICATION = 200;

    ChatMessage {
        notification = OneLine.of(notification, LONGEST_NOTIFICATION);
        paragraphs = paragraphs.stream().filter(each -> !each.lines().isEmpty()).toList();
    }

    /** With the heading as the first line of the first. */
    List<Paragraph> headedParagraphs() {
        Stream<Line> first = paragraphs.stream().limit(1).flatMap(paragraph -> paragraph.lines().stream());
        Paragraph headed =
                new Paragraph(Stream.concat(Stream.of(new Line(heading)), first).toList());
        return Stream.concat(Stream.of(headed), paragraphs.stream().skip(1)).toList();
    }
}

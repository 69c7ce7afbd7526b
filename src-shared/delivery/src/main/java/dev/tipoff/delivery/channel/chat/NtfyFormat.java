package dev.tipoff.delivery.channel.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.delivery.channel.CallBody;
import dev.tipoff.delivery.channel.chat.ChatMessage.Line;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plain text for a topic's URL, with the title in a header. ntfy takes JSON only at its root, which is not the URL that users have. */
final class NtfyFormat extends ChatFormat {

    /** A body of 4,096 bytes is already made an attachment. */
    private static final int MOST_BYTES = 4095;

    @Override
    CallBody encode(ChatMessage message) {
        String link = message.heading().link();
        String text = message.paragraphs().stream()
                        .map(paragraph ->
                                paragraph.lines().stream().map(NtfyFormat::text).collect(joining("\n")))
                        .collect(joining("\n\n"))
                + below(link);
        Map<String, String> headers = new HashMap<>(Map.of(
                "Content-Type", "text/plain; charset=utf-8",
                "X-Markdown", "no",
                "X-Title", header(message.notification())));
        if (link != null) {
            headers.put("X-Click", header(link));
        }
        return new CallBody(headers, text, (double) text.getBytes(UTF_8).length / MOST_BYTES);
    }

    /** With snippets, only a handful would fit. */
    @Override
    Detail digestDetail() {
        return Detail.BYLINES;
    }

    /** A server counts a sender's requests, whatever their topics. */
    @Override
    public String rateKey(WebhookUrl url) {
        return url.host().toLowerCase(Locale.ROOT) + ":" + url.port();
    }

    private static String text(Line line) {
        return line.spans().stream()
                .map(span -> span.text() + below(span.link()))
                .collect(joining());
    }

    private static String below(@Nullable String link) {
        return link == null ? "" : "\n" + link;
    }

    /** ntfy decodes RFC 2047 in every header, so a text that only looks encoded must be encoded too. */
    private static String header(String text) {
        return text.matches("[ -~]*") && !text.contains("=?")
                ? text
                : "=?UTF-8?B?" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "?=";
    }
}

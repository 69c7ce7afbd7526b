package dev.tipoff.system.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import java.time.Duration;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A topic on a server with the default limits and no attachments. Its links are the lines that are a URL, after that of a tap. */
public final class NtfyStandIn extends ChatStandIn {

    private static final Pattern ENCODED_WORD = Pattern.compile("(?i)=\\?utf-8\\?b\\?([^?]*)\\?=");
    private static final Pattern MARKDOWN = Pattern.compile("\\*\\*.+?\\*\\*|\\[.+?]\\(.+?\\)");

    private final TokenBucket rate = new TokenBucket(60, Duration.ofSeconds(5));

    @Override
    public String format() {
        return "ntfy";
    }

    @Override
    Response accepted() {
        return new Response(200, "{\"id\":\"hwQ2YpKdmg\",\"event\":\"message\"}");
    }

    @Override
    Post read(Headers headers, String body) {
        String title = header(headers, "X-Title");
        String click = header(headers, "X-Click");
        require(rate.take(), 429, error(42901, "limit reached: too many requests"));
        require(body.getBytes(UTF_8).length < 4096, 400, error(40014, "invalid request: attachments not allowed"));
        require(title.getBytes(UTF_8).length <= 1024, 400, error(40057, "invalid request: title is too large"));
        if (header(headers, "X-Markdown").matches("1|yes|true")
                || header(headers, "Content-Type").equals("text/markdown")) {
            noteMarkup(MARKDOWN, body);
        }
        return new Post(
                title,
                title + "\n" + body,
                Stream.concat(Stream.of(click), body.lines())
                        .filter(ChatStandIn::isUrl)
                        .distinct()
                        .toList());
    }

    private static String header(Headers headers, String name) {
        return ENCODED_WORD
                .matcher(requireNonNullElse(headers.getFirst(name), ""))
                .replaceAll(word ->
                        Matcher.quoteReplacement(new String(Base64.getDecoder().decode(word.group(1)), UTF_8)));
    }

    private static String error(int code, String words) {
        return "{\"code\":" + code + ",\"http\":" + code / 100 + ",\"error\":\"" + words + "\"}";
    }
}

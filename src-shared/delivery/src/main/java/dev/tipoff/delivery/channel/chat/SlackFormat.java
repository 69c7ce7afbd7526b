package dev.tipoff.delivery.channel.chat;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tipoff.delivery.channel.CallBody;
import dev.tipoff.delivery.channel.chat.ChatMessage.Line;
import dev.tipoff.delivery.channel.chat.ChatMessage.Paragraph;
import dev.tipoff.delivery.channel.chat.ChatMessage.Span;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** For an incoming webhook. Slack has no way to escape its mrkdwn, so all is in rich text blocks, whose text it takes as it is. */
final class SlackFormat extends ChatFormat {

    private static final int MOST_BLOCKS = 50;

    /** Slack names no total, and has refused blocks of 13,300 characters with {@code msg_blocks_too_long}. */
    private static final int MOST_BYTES = 12_000;

    /** These do nothing in Slack's rich text. Other services take Slack's format too, and act on them. */
    private static final Pattern MENTION = Pattern.compile("<(?=[!@#])|@(?=(?i:channel|here|everyone|all)\\b)");

    /** @param text for notifications */
    @RegisterForReflection
    record Payload(
            String text,
            boolean mrkdwn,
            @JsonProperty("unfurl_links") boolean unfurlLinks,
            @JsonProperty("unfurl_media") boolean unfurlMedia,
            List<Block> blocks) {}

    @RegisterForReflection
    record Block(String type, List<Section> elements) {}

    @RegisterForReflection
    record Section(String type, List<Element> elements) {}

    @RegisterForReflection
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Element(
            String type,
            String text,
            @Nullable String url,
            @Nullable Emphasis style) {}

    @RegisterForReflection
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Emphasis(@Nullable Boolean bold, @Nullable Boolean italic) {}

    @Override
    CallBody encode(ChatMessage message) {
        List<Block> blocks =
                message.headedParagraphs().stream().map(SlackFormat::block).toList();
        String escaped = withoutMentions(message.notification())
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
        CallBody body = CallBody.json(new Payload(escaped, false, false, false, blocks), MOST_BYTES);
        return body.withFill(Math.max(body.fill(), (double) blocks.size() / MOST_BLOCKS));
    }

    /** Slack gives its reason as one word, such as {@code no_service}. A proxy's page of the same status is none. */
    @Override
    public boolean isFinal(int status, String answer) {
        return Set.of(400, 403, 404).contains(status) && answer.matches("[a-z]+(_[a-z]+)+");
    }

    private static Block block(Paragraph paragraph) {
        List<Element> elements = new ArrayList<>();
        for (Line line : paragraph.lines()) {
            if (!elements.isEmpty()) {
                elements.add(new Element("text", "\n", null, null));
            }
            line.spans().forEach(span -> elements.add(element(span)));
        }
        return new Block("rich_text", List.of(new Section("rich_text_section", elements)));
    }

    private static Element element(Span span) {
        Emphasis style = switch (span.style()) {
            case PLAIN -> null;
            case BOLD -> new Emphasis(true, null);
            case SUBTLE -> new Emphasis(null, true);
        };
        return new Element(span.link() == null ? "text" : "link", withoutMentions(span.text()), span.link(), style);
    }

    private static String withoutMentions(String text) {
        return MENTION.matcher(text).replaceAll("$0" + WORD_JOINER);
    }
}

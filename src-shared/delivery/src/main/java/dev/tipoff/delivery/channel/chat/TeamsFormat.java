package dev.tipoff.delivery.channel.chat;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tipoff.delivery.channel.CallBody;
import dev.tipoff.delivery.channel.chat.ChatMessage.Line;
import dev.tipoff.delivery.channel.chat.ChatMessage.Paragraph;
import dev.tipoff.delivery.channel.chat.ChatMessage.Span;
import dev.tipoff.delivery.channel.chat.ChatMessage.Style;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An Adaptive Card for a workflow's webhook. A TextBlock would read Markdown, so all text is in TextRuns, which do not. */
final class TeamsFormat extends ChatFormat {

    /** The limit is "about 28 KB", with what the workflow adds. It has answered 202 before it finds a card too large. */
    private static final int MOST_BYTES = 25_000;

    /** A mention, and the functions DATE and TIME, which a TextRun does evaluate. */
    private static final Pattern MARKUP = Pattern.compile("<(?=/?(?i:at)\\b)|\\{(?=\\{)");

    /** An Office 365 connector answers 200 whatever became of the message, and says this if it failed. */
    private static final Pattern CONNECTOR_FAILURE = Pattern.compile("returned HTTP error|delivery failed");

    @RegisterForReflection
    record Payload(String type, List<Attachment> attachments) {}

    @RegisterForReflection
    record Attachment(String contentType, Card content) {}

    @RegisterForReflection
    record Card(@JsonProperty("$schema") String schema, String type, String version, List<RichText> body) {}

    @RegisterForReflection
    record RichText(String type, String spacing, List<TextRun> inlines) {}

    @RegisterForReflection
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record TextRun(
            String type,
            String text,
            @Nullable String weight,
            @JsonProperty("isSubtle") @Nullable Boolean subtle,
            @Nullable OpenUrl selectAction) {}

    @RegisterForReflection
    record OpenUrl(String type, String url) {}

    @Override
    CallBody encode(ChatMessage message) {
        List<RichText> body = new ArrayList<>();
        for (Paragraph paragraph : message.headedParagraphs()) {
            String spacing = "Medium";
            for (Line line : paragraph.lines()) {
                body.add(new RichText(
                        "RichTextBlock",
                        spacing,
                        line.spans().stream().map(TeamsFormat::run).toList()));
                spacing = "None";
            }
        }
        Card card = new Card("http://adaptivecards.io/schemas/adaptive-card.json", "AdaptiveCard", "1.2", body);
        return CallBody.json(
                new Payload("message", List.of(new Attachment("application/vnd.microsoft.card.adaptive", card))),
                MOST_BYTES);
    }

    @Override
    public int status(int given, String answer) {
        if (given != 200 || !CONNECTOR_FAILURE.matcher(answer).find()) {
            return given;
        }
        return answer.contains("HTTP error 429") ? 429 : 502;
    }

    private static TextRun run(Span span) {
        String link = span.link();
        return new TextRun(
                "TextRun",
                MARKUP.matcher(span.text()).replaceAll("$0" + WORD_JOINER),
                span.style() == Style.BOLD ? "Bolder" : null,
                span.style() == Style.SUBTLE ? true : null,
                link == null ? null : new OpenUrl("Action.OpenUrl", link));
    }
}

package dev.tipoff.system.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import dev.tipoff.system.client.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A workflow that posts a webhook's Adaptive Card. What the real one accepts with 202 and then fails to post, this one refuses. */
public final class TeamsStandIn extends ChatStandIn {

    private static final Pattern IN_ANY_TEXT = Pattern.compile("(?i)<at>.*?</at>|\\{\\{(DATE|TIME)\\(.*?\\)}}");

    private final TokenBucket ofWebhook = new TokenBucket(4, Duration.ofMillis(250));
    private final TokenBucket ofFlowBot = new TokenBucket(25, Duration.ofSeconds(12));

    @Override
    public String format() {
        return "teams";
    }

    @Override
    Response accepted() {
        return new Response(202, "");
    }

    @Override
    Post read(Headers headers, String body) {
        require(ofWebhook.take() && ofFlowBot.take(), 429, "Rate limit is exceeded");
        require(body.getBytes(UTF_8).length <= 28_000, 413, "Request Entity too large");
        JsonNode message = Json.read(body, JsonNode.class);
        JsonNode card = message.at("/attachments/0/content");
        requireValid("application/json".equals(headers.getFirst("Content-Type"))
                && is(message, "message")
                && message.at("/attachments/0/contentType").asText().equals("application/vnd.microsoft.card.adaptive")
                && is(card, "AdaptiveCard")
                && card.path("version").asText().matches("1\\.[2-5]"));
        StringBuilder text = new StringBuilder();
        List<String> links = new ArrayList<>();
        for (JsonNode block : card.path("body")) {
            // A TextBlock, which reads Markdown, is none of what a card with untrusted text may have.
            requireValid(is(block, "RichTextBlock") && !block.path("inlines").isEmpty());
            for (JsonNode run : block.path("inlines")) {
                requireValid(is(run, "TextRun") && run.path("text").isTextual());
                text.append(run.path("text").asText());
                JsonNode action = run.path("selectAction");
                if (!action.isMissingNode()) {
                    requireValid(is(action, "Action.OpenUrl")
                            && isUrl(action.path("url").asText()));
                    links.add(action.path("url").asText());
                }
            }
            text.append('\n');
        }
        noteMarkup(IN_ANY_TEXT, text.toString());
        return new Post("", text.toString(), links);
    }

    private static boolean is(JsonNode node, String type) {
        return node.path("type").asText().equals(type);
    }

    private static void requireValid(boolean rule) {
        require(rule, 400, "The input body for trigger 'manual' did not match its schema definition");
    }
}

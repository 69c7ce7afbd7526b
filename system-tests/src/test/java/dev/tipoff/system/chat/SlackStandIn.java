package dev.tipoff.system.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import dev.tipoff.system.client.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** An incoming webhook. Of Block Kit it knows rich text with text and links, so an element that mentions somebody is refused. */
public final class SlackStandIn extends ChatStandIn {

    /** Mentions and links, which are read even where {@code mrkdwn} is off. */
    private static final Pattern CONTROL_SEQUENCE = Pattern.compile("<[^>]*>|@(channel|here|everyone)");

    private static final Pattern MRKDWN = Pattern.compile("([*_~`])\\S.*?\\1");

    /** One a second, and "short bursts" above that. */
    private final TokenBucket rate = new TokenBucket(3, Duration.ofSeconds(1));

    @Override
    public String format() {
        return "slack";
    }

    @Override
    Response accepted() {
        return new Response(200, "ok");
    }

    @Override
    Post read(Headers headers, String body) {
        if (!rate.take()) {
            throw new Refusal(new Response(429, "rate_limited", 1));
        }
        require("application/json".equals(headers.getFirst("Content-Type")), 400, "invalid_payload");
        JsonNode message = Json.read(body, JsonNode.class);
        String fallback = message.path("text").asText();
        require(!fallback.isEmpty(), 400, "no_text");
        require(message.path("blocks").size() <= 50, 400, "invalid_blocks");
        require(message.path("blocks").toString().length() <= 13_200, 400, "msg_blocks_too_long");
        noteMarkup(CONTROL_SEQUENCE, fallback);
        if (message.path("mrkdwn").asBoolean(true)) {
            noteMarkup(MRKDWN, fallback);
        }
        StringBuilder text = new StringBuilder();
        List<String> links = new ArrayList<>();
        for (JsonNode block : message.path("blocks")) {
            for (JsonNode section : children(block, "rich_text")) {
                children(section, "rich_text_section").forEach(element -> read(element, text, links));
                text.append('\n');
            }
        }
        if (message.path("unfurl_links").asBoolean(true)
                || message.path("unfurl_media").asBoolean(true)) {
            links.forEach(link -> faults().add("unfurled " + link));
        }
        return new Post(
                fallback.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"), text.toString(), links);
    }

    private static void read(JsonNode element, StringBuilder text, List<String> links) {
        String type = element.path("type").asText();
        String url = element.path("url").asText();
        require(!element.path("text").asText().isEmpty(), 400, "invalid_blocks");
        require(
                type.equals("text") || (type.equals("link") && isUrl(url) && url.length() <= 3000),
                400,
                "invalid_blocks");
        require(element.path("style").valueStream().allMatch(JsonNode::isBoolean), 400, "invalid_blocks");
        text.append(element.path("text").asText());
        if (type.equals("link")) {
            links.add(url);
        }
    }

    private static JsonNode children(JsonNode node, String type) {
        require(
                node.path("type").asText().equals(type)
                        && !node.path("elements").isEmpty(),
                400,
                "invalid_blocks");
        return node.path("elements");
    }
}

package dev.tipoff.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.input.JsonInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.UUID;

/**
 * The demo's alerts and articles. Each run has readers and article ids of its own, since Tipoff tells nobody twice,
 * and a reader of an earlier run may have unsubscribed.
 */
record Samples(String run) {
    /** One for the money reader's two alerts together, and one for each weather article to the travel reader. */
    static final int IMMEDIATE_MAILS = 5;

    static Samples fresh() {
        return new Samples(UUID.randomUUID().toString().substring(0, 6));
    }

    List<JsonNode> alerts() {
        return read("alerts.json");
    }

    List<JsonNode> articles() {
        return read("articles.json");
    }

    /** What the addresses of all of this run's readers end with. */
    String readers() {
        return "+" + run + "@example.org";
    }

    String digestReader() {
        return "weather" + readers();
    }

    private List<JsonNode> read(String resource) {
        try (InputStream in = requireNonNull(Samples.class.getResourceAsStream(resource))) {
            String json = new String(in.readAllBytes(), UTF_8).replace("{run}", run);
            return JsonInput.parse(json).valueStream().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.tipoff.system.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Service;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.awaitility.core.ConditionFactory;

/** An operator's means of asking an install. */
record OperatorClient(Install install) {
    static ConditionFactory soon() {
        return await().pollInSameThread().pollInterval(Duration.ofMillis(100)).atMost(Duration.ofMinutes(2));
    }

    static ArticleRequest about(String word, String id) {
        return ArticleRequest.of(id, "News of " + word + " " + id, "All about " + word + ".");
    }

    static String log(Service service) {
        return new Run(service.process()).output();
    }

    JsonNode call(String method, String path) {
        return call(install.publicUrl(), method, path, Map.of());
    }

    JsonNode call(String url, String method, String path, Map<String, String> fields) {
        HttpRequest.BodyPublisher body = fields.isEmpty()
                ? HttpRequest.BodyPublishers.noBody()
                : HttpRequest.BodyPublishers.ofString(Json.write(fields));
        return Json.read(
                Http.body(Http.to(url + "/api" + path)
                        .header("Authorization", "Bearer " + install.api().key())
                        .method(method, body)),
                JsonNode.class);
    }

    /** Runs a {@code tipoff} command that must succeed, and gives its output. */
    String tipoff(String... arguments) {
        Run.Result result = install.tipoff(arguments).finish();
        assertThat(result.exitCode()).as(result.output()).isZero();
        return result.output();
    }

    /** The newest topic of this frequency, without the prefix. */
    String window(String frequency) {
        return soon().until(
                        () -> install.kafka().topics().stream()
                                .filter(topic -> topic.startsWith(frequency + "_"))
                                .max(Comparator.naturalOrder()),
                        Optional::isPresent)
                .orElseThrow();
    }

    /** Starts a drain whose clock is just past the window's end. */
    Run drain(String window, Map<String, String> own) {
        Map<String, String> settings = new HashMap<>(own);
        Duration ahead = Duration.between(Instant.now(), end(window)).plusMinutes(1);
        settings.put("tipoff.clock.offset", (ahead.isNegative() ? Duration.ZERO : ahead).toString());
        return install.runner(settings, "drain", install.prefix() + window);
    }

    static Instant end(String window) {
        return Instant.ofEpochMilli(Long.parseLong(window.substring(window.indexOf('_') + 1)));
    }
}

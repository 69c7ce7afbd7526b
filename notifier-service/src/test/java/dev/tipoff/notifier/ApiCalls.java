package dev.tipoff.notifier;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.servers.testing.TestSettings;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.eclipse.microprofile.config.ConfigProvider;

/** The service under test, over HTTP. Bodies are written with ' for ". */
final class ApiCalls {

    record Answer(int status, String text, HttpResponse<String> response) {
        JsonNode json() {
            return JsonInput.parse(text);
        }

        String at(String pointer) {
            return json().at(pointer).asText();
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }
    }

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private ApiCalls() {}

    static Answer get(String path) {
        return send(keyed(path));
    }

    static Answer call(String method, String path, String json) {
        return raw(method, path, "application/json", json.replace('\'', '"'));
    }

    static Answer post(String path, String json) {
        return call("POST", path, json);
    }

    static Answer lines(String path, String... lines) {
        return raw(
                "POST", path, "application/x-ndjson", String.join("\n", lines).replace('\'', '"'));
    }

    static Answer raw(String method, String path, String type, String body) {
        return send(keyed(path).header("Content-Type", type).method(method, HttpRequest.BodyPublishers.ofString(body)));
    }

    static HttpRequest.Builder keyed(String path) {
        return anonymous(path).header("Authorization", "Bearer " + TestSettings.API_KEY);
    }

    static HttpRequest.Builder anonymous(String path) {
        URI base = URI.create(ConfigProvider.getConfig().getValue("test.url", String.class));
        return HttpRequest.newBuilder(base.resolve(path)).timeout(Duration.ofMinutes(1));
    }

    static Answer send(HttpRequest.Builder request) {
        HttpResponse<String> response = CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.body(), response);
    }
}

package dev.tipoff.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.input.Text;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;

/** Calls the API. Every call that we make is safe to repeat, so it retries while the server is away. */
public final class ApiClient {
    private static final int ATTEMPTS = 6;
    private static final Duration FIRST_DELAY = Duration.ofMillis(500);
    private static final Set<Integer> TRANSIENT_STATUSES = Set.of(429, 502, 503, 504);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final String url;
    private final String key;
    private final Duration firstDelay;
    private final int attempts;

    /** The server's answer. Its body is a missing node where it was not JSON. */
    public record Answer(int status, JsonNode body) {

        /** The body if the call succeeded, and otherwise a {@link Failure} with the reason. */
        public JsonNode orFail() {
            if (!body.isObject()) {
                throw new Failure(problem());
            }
            requireSuccess();
            return body;
        }

        /** The items of a listing of these things. */
        JsonNode items(String things) {
            JsonNode items = orFail().path("items");
            if (!items.isArray()) {
                throw new Failure("The server's answer is not a list of " + things + ". Check its address.");
            }
            return items;
        }

        public void requireSuccess() {
            if (status / 100 != 2) {
                throw new Failure(problem());
            }
        }

        String problem() {
            String detail = Text.oneLine(body.path("detail").asText());
            if (status == 403 && !detail.isEmpty()) {
                return detail + " (HTTP 403)";
            }
            if (status == 401 || status == 403) {
                return "The server refused the API key (HTTP " + status + "). Check TIPOFF_API_KEY.";
            }
            if (detail.isEmpty()) {
                return "The server answered HTTP " + status + " and gave no reason. Check its address and its log.";
            }
            return body.hasNonNull("position") ? detail + " (position " + body.get("position") + ")" : detail;
        }
    }

    /** The URL has no slash at the end. */
    public ApiClient(String url, String key) {
        this(url, key, FIRST_DELAY);
    }

    ApiClient(String url, String key, Duration firstDelay) {
        this(url, key, firstDelay, ATTEMPTS);
    }

    private ApiClient(String url, String key, Duration firstDelay, int attempts) {
        this.attempts = attempts;
        this.url = url;
        this.key = key;
        this.firstDelay = firstDelay;
    }

    /** For a question whose answer we can do without. */
    ApiClient withoutRetries() {
        return new ApiClient(url, key, firstDelay, 1);
    }

    public Answer get(String path) {
        return send(request(path).build());
    }

    public Answer post(String path, JsonNode json) {
        return sendJson("POST", path, json);
    }

    public Answer put(String path, JsonNode json) {
        return sendJson("PUT", path, json);
    }

    public Answer post(String path) {
        return send(request(path).POST(BodyPublishers.noBody()).build());
    }

    public Answer put(String path) {
        return send(request(path).PUT(BodyPublishers.noBody()).build());
    }

    public Answer delete(String path) {
        return send(request(path).DELETE().build());
    }

    private Answer sendJson(String method, String path, JsonNode json) {
        return send(request(path)
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(json.toString()))
                .build());
    }

    Answer postLines(String path, byte[] lines) {
        return send(request(path)
                .header("Content-Type", "application/x-ndjson")
                .POST(BodyPublishers.ofByteArray(lines))
                .build());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path))
                .header("Authorization", "Bearer " + key)
                .timeout(Duration.ofMinutes(2));
    }

    private Answer send(HttpRequest request) {
        try {
            for (int attempt = 1; ; attempt++) {
                try {
                    HttpResponse<byte[]> response = http.send(request, BodyHandlers.ofByteArray());
                    if (attempt == attempts || !TRANSIENT_STATUSES.contains(response.statusCode())) {
                        return new Answer(response.statusCode(), json(response.body()));
                    }
                } catch (IOException e) {
                    if (attempt == attempts) {
                        throw new Failure(
                                "Cannot reach " + url + (attempts == 1 ? "" : " after " + attempts + " tries") + ": "
                                        + cause(e),
                                e);
                    }
                }
                Thread.sleep(firstDelay.toMillis() << (attempt - 1));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted.", e);
        }
    }

    private static String cause(IOException e) {
        return e instanceof ConnectException
                ? "nothing answers there. Check the address, and that Tipoff is running."
                : Objects.toString(e.getMessage(), "the connection was lost") + ".";
    }

    private static JsonNode json(byte[] body) {
        try {
            return JsonInput.parse(body);
        } catch (BadInput e) {
            return MissingNode.getInstance();
        }
    }
}

package dev.tipoff.system.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A client of one notifier's {@code /api}. A call that fails throws {@link Http.Refused}. */
public record Api(String url, String key) {
    private static final int LINES_PER_REQUEST = 5000;

    public record SavedAlert(String id, String subscriberId, String query, String frequency, String status) {}

    public record Delivery(
            Instant at, String status, String reason, String frequency, List<String> articleIds, String detail) {}

    private record Deliveries(List<Delivery> items) {}

    private record Rejected(int line, String detail) {}

    private record BulkAnswer(int accepted, List<Rejected> rejected) {}

    public SavedAlert add(AlertRequest alert) {
        return Json.read(call("POST", "/alerts", alert), SavedAlert.class);
    }

    /** Fails unless every one is accepted. */
    public void addAll(List<AlertRequest> alerts) {
        postLines("/alerts", alerts);
    }

    public SavedAlert alert(String id) {
        return Json.read(Http.body(request("/alerts/" + encode(id))), SavedAlert.class);
    }

    public SavedAlert change(String alertId, String field, String value) {
        return Json.read(call("PATCH", "/alerts/" + encode(alertId), Map.of(field, value)), SavedAlert.class);
    }

    public void delete(String alertId) {
        Http.body(request("/alerts/" + encode(alertId)).DELETE());
    }

    public void publish(ArticleRequest article) {
        call("POST", "/articles", article);
    }

    /** Fails unless every one is accepted. */
    public void publishAll(List<ArticleRequest> articles) {
        postLines("/articles", articles);
    }

    public void retract(String articleId) {
        Http.body(request("/articles/" + encode(articleId)).DELETE());
    }

    /** The newest thousand, newest first. */
    public List<Delivery> deliveries(String subscriberId) {
        String page = Http.body(request("/subscribers/" + encode(subscriberId) + "/deliveries?limit=1000"));
        return Json.read(page, Deliveries.class).items();
    }

    /** Fails unless every one is accepted. */
    public void postLines(String path, List<?> items) {
        for (int from = 0; from < items.size(); from += LINES_PER_REQUEST) {
            List<?> part = items.subList(from, Math.min(items.size(), from + LINES_PER_REQUEST));
            BulkAnswer answer =
                    Json.read(call("POST", path, "application/x-ndjson", Json.lines(part)), BulkAnswer.class);
            if (answer.accepted() != part.size()) {
                throw new IllegalStateException(path + " took " + answer.accepted() + " of " + part.size() + " lines: "
                        + answer.rejected().stream().limit(5).toList());
            }
        }
    }

    public String call(String method, String path, Object body) {
        return call(method, path, "application/json", Json.write(body));
    }

    private String call(String method, String path, String type, String body) {
        return Http.body(
                request(path).header("Content-Type", type).method(method, HttpRequest.BodyPublishers.ofString(body)));
    }

    public HttpRequest.Builder request(String path) {
        return Http.to(url + "/api" + path).header("Authorization", "Bearer " + key);
    }

    static String encode(String segment) {
        return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
    }
}

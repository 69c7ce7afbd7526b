package dev.tipoff.system.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.system.install.Subscription;
import java.net.http.HttpRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client of the routes for reads, badges and subscribers. */
public record SeenApi(Api api) {

    public static final Subscription SEEN = Subscription.ofNotifier("seen");

    /** A read as a site reports it. */
    public record Read(
            String subscriberId,
            List<String> articleIds,
            @Nullable Instant at) {}

    private record Ids(List<String> items, @Nullable String next) {}

    public void read(String subscriberId, String... articleIds) {
        report(List.of(new Read(subscriberId, List.of(articleIds), null)));
    }

    /** Fails unless every one is accepted. */
    public void report(List<Read> reads) {
        api.postLines("/seen", reads);
    }

    /** All pages of it. */
    public List<String> seen(String subscriberId) {
        List<String> all = new ArrayList<>();
        for (String after = ""; after != null; ) {
            Ids page = Json.read(Http.body(request(subscriberId, "/seen?after=" + after)), Ids.class);
            all.addAll(page.items());
            after = page.next();
        }
        return all;
    }

    public JsonNode badge(String subscriberId, String mode) {
        return Json.read(Http.body(request(subscriberId, "/badge?mode=" + mode)), JsonNode.class);
    }

    public int count(String subscriberId) {
        return badge(subscriberId, "count").required("count").asInt();
    }

    public int exact(String subscriberId) {
        return badge(subscriberId, "exact").required("count").asInt();
    }

    public boolean present(String subscriberId) {
        return badge(subscriberId, "presence").required("present").asBoolean();
    }

    public void markAllRead(String subscriberId) {
        Http.body(request(subscriberId, "/badge").DELETE());
    }

    public String badgeUrl(String subscriberId) {
        String links = Http.body(request(subscriberId, "/links").POST(HttpRequest.BodyPublishers.noBody()));
        return Json.read(links, JsonNode.class).required("badge").asText();
    }

    public JsonNode export(String subscriberId) {
        return Json.read(Http.body(request(subscriberId, "")), JsonNode.class);
    }

    public void changeAddress(String subscriberId, String email) {
        api.call("PATCH", "/subscribers/" + Api.encode(subscriberId), Map.of("email", email));
    }

    public void erase(String subscriberId) {
        Http.body(request(subscriberId, "").DELETE());
    }

    /** To a route below the subscriber's own. */
    public HttpRequest.Builder request(String subscriberId, String rest) {
        return api.request("/subscribers/" + Api.encode(subscriberId) + rest);
    }
}

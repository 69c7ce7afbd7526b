package dev.tipoff.bench.matching;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import java.net.http.HttpRequest;
import java.time.Duration;

/** A blocking client of Elasticsearch. */
public final class SearchClient {
    public static final ObjectMapper JSON = new ObjectMapper();

    private static final int CACHE_MILLIS = 1100;

    private final String address;
    private long lastAsked = System.nanoTime();

    public SearchClient(String address) {
        this.address = address;
    }

    public String version() {
        return get("/").at("/version/number").asText();
    }

    /** The processor time that all nodes have used so far. A node caches it for a second, which this waits out. */
    public long cpuMillis() {
        Polling.pause(Duration.ofMillis(CACHE_MILLIS - (long) (1000 * StepProgress.secondsSince(lastAsked))));
        JsonNode stats = get("/_nodes/stats/process");
        lastAsked = System.nanoTime();
        return stats.path("nodes")
                .valueStream()
                .mapToLong(node -> node.at("/process/cpu/total_in_millis").asLong())
                .sum();
    }

    /** Also empties the cache of answers, since a text may be published again under another id. */
    void refresh(String indices) {
        call("POST", "/" + indices + "/_refresh", "");
        call("POST", "/" + indices + "/_cache/clear?request=true", "");
    }

    /** Writes out what is pending, and waits for the merges that Elasticsearch starts by itself. It forces none. */
    public void settle(String indices) {
        refresh(indices);
        call("POST", "/" + indices + "/_flush", "");
        // One merge can set off the next, so one quiet look is not enough.
        for (int quiet = 0; quiet < 3; ) {
            Polling.pause(Duration.ofMillis(200));
            boolean merging = get("/" + indices + "/_stats/merge")
                            .at("/_all/total/merges/current")
                            .asInt()
                    > 0;
            quiet = merging ? 0 : quiet + 1;
        }
        refresh(indices);
    }

    int segments(String index) {
        return get("/" + index + "/_stats/segments")
                .at("/_all/primaries/segments/count")
                .asInt();
    }

    public JsonNode get(String path) {
        return call("GET", path, "");
    }

    JsonNode call(String method, String path, String body) {
        return Json.read(
                Http.body(Http.to("http://" + address + path)
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(body))),
                JsonNode.class);
    }
}

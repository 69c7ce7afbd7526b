package dev.tipoff.system.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tipoff.servers.process.Loopback;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** The publisher's feed and its webhook. Their URLs are stored in the fixture, so the port is fixed. */
final class ExampleSite implements AutoCloseable {
    record HookCall(String id, String body) {}

    private static final int PORT = 19_431;
    static final String HOOK = "http://" + Loopback.address(PORT) + "/hook";

    final List<HookCall> calls = new CopyOnWriteArrayList<>();
    final List<String> feedTitles = new CopyOnWriteArrayList<>(List.of("Glacier survey begins"));
    volatile int hookStatus = 204;

    private final HttpServer server = HttpServer.create(Loopback.socket(PORT), 0);

    ExampleSite() throws IOException {
        server.createContext("/hook", this::takeCall);
        server.createContext("/feed.xml", this::serveFeed);
        server.start();
    }

    private void takeCall(HttpExchange exchange) throws IOException {
        try (exchange) {
            calls.add(new HookCall(
                    exchange.getRequestHeaders().getFirst("webhook-id"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.sendResponseHeaders(hookStatus, -1);
        }
    }

    private void serveFeed(HttpExchange exchange) throws IOException {
        String items = feedTitles.stream()
                .map(title -> "<item><guid>" + title.hashCode() + "</guid><title>" + title + "</title></item>")
                .collect(Collectors.joining());
        try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(("<rss version='2.0'><channel>" + items + "</channel></rss>").getBytes(UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}

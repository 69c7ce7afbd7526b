package dev.tipoff.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.system.chat.ChatStandIn;
import dev.tipoff.system.client.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Takes webhook calls on loopback. Each webhook is a path of it, with its own script of answers. */
public final class WebhookReceiver implements AutoCloseable {
    public record Call(Headers headers, String body) {
        String id() {
            return headers.getFirst("webhook-id");
        }

        public JsonNode json() {
            return Json.read(body, JsonNode.class);
        }
    }

    interface Answer {
        /** Gives the status. */
        int to(int earlierCalls, Headers response) throws InterruptedException;
    }

    public record Hook(String url, List<Call> calls) {}

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    public WebhookReceiver() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.start();
    }

    public Hook hook() {
        return hook((earlier, response) -> 204);
    }

    Hook hook(Answer answer) {
        String path = "/" + UUID.randomUUID();
        Hook hook = new Hook(url(path), new CopyOnWriteArrayList<>());
        server.createContext(path, exchange -> take(exchange, hook, answer));
        return hook;
    }

    Hook chatHook(ChatStandIn service) {
        String path = "/" + UUID.randomUUID();
        server.createContext(path, exchange -> {
            try (exchange) {
                ChatStandIn.Response response = service.take(
                        exchange.getRequestHeaders(),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                if (response.retryAfter() > 0) {
                    exchange.getResponseHeaders().set("Retry-After", String.valueOf(response.retryAfter()));
                }
                byte[] body = response.body().getBytes(UTF_8);
                exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        });
        return new Hook(url(path), List.of());
    }

    /** It answers 500 with this text. If it is to stall, it then keeps the body open until the receiver is closed. */
    Hook failingHook(String text, boolean stall) {
        String path = "/" + UUID.randomUUID();
        server.createContext(path, exchange -> {
            exchange.sendResponseHeaders(500, 0);
            exchange.getResponseBody().write(text.getBytes(UTF_8));
            exchange.getResponseBody().flush();
            if (!stall) {
                exchange.close();
            }
        });
        return new Hook(url(path), List.of());
    }

    private String url(String path) {
        return "http://" + Loopback.address(server.getAddress().getPort()) + path;
    }

    private static void take(HttpExchange exchange, Hook hook, Answer answer) throws IOException {
        try (exchange) {
            int earlier = hook.calls().size();
            hook.calls()
                    .add(new Call(
                            exchange.getRequestHeaders(),
                            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.sendResponseHeaders(answer.to(earlier, exchange.getResponseHeaders()), -1);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}

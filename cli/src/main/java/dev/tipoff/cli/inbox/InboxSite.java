package dev.tipoff.cli.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.process.Loopback;
import jakarta.mail.internet.MimeUtility;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The inbox's page, and the JSON that it and scripts read. */
final class InboxSite implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int DEFAULT_LIMIT = 100;
    private static final Pattern ONE_MAIL = Pattern.compile("/api/mails/([1-9]\\d{0,17})/(html|raw)");
    private static final Map<String, Asset> ASSETS = Map.of(
            "/", new Asset("inbox.html", "text/html"),
            "/inbox.css", new Asset("inbox.css", "text/css"),
            "/inbox.js", new Asset("inbox.js", "text/javascript"));

    private static final String PAGE_POLICY = "default-src 'self'; img-src data:";
    /** As in a mail program: styles, pictures and links, and no scripts, even when opened outside the page. */
    private static final String MAIL_POLICY = "sandbox allow-popups allow-popups-to-escape-sandbox;"
            + " default-src 'none'; style-src 'unsafe-inline'; img-src * data:";

    private final MailArchive archive;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(4);

    InboxSite(MailArchive archive, int port) throws IOException {
        this.archive = archive;
        server = HttpServer.create(Loopback.socket(port), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                route(exchange);
            }
        });
        server.setExecutor(threads);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }

    private void route(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        Asset asset = ASSETS.get(path);
        Matcher oneMail = ONE_MAIL.matcher(path);
        exchange.getResponseHeaders().set("Content-Security-Policy", PAGE_POLICY);
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        if (!exchange.getRequestMethod().equals("GET")) {
            exchange.getResponseHeaders().set("Allow", "GET");
            refuse(exchange, 405, "The inbox can only be read.");
        } else if (asset != null) {
            send(exchange, 200, asset.type, asset.bytes());
        } else if (path.equals("/api/mails")) {
            list(exchange);
        } else if (oneMail.matches() && Long.parseLong(oneMail.group(1)) <= archive.count()) {
            show(exchange, archive.get(Long.parseLong(oneMail.group(1))), oneMail.group(2));
        } else {
            refuse(exchange, 404, "There is no such page or mail.");
        }
    }

    /** Streams the list, so that any limit fits in memory. */
    private void list(HttpExchange exchange) throws IOException {
        long total = archive.count();
        String to = parameter(exchange, "to").orElse("").toLowerCase(Locale.ROOT);
        long left;
        long before;
        try {
            left = parameter(exchange, "limit").map(Long::parseUnsignedLong).orElse((long) DEFAULT_LIMIT);
            before = parameter(exchange, "before").map(Long::parseUnsignedLong).orElse(Long.MAX_VALUE);
        } catch (NumberFormatException e) {
            refuse(exchange, 400, "limit and before take whole numbers.");
            return;
        }
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.getResponseHeaders().set("X-Total-Count", Long.toString(total));
        exchange.sendResponseHeaders(200, 0);
        try (SequenceWriter mails = JSON.writer().writeValuesAsArray(exchange.getResponseBody())) {
            for (long id = Math.min(total, before - 1); id > 0 && left > 0; id--) {
                if (archive.recipient(id).toLowerCase(Locale.ROOT).contains(to)) {
                    mails.write(Listed.of(id, archive.get(id)));
                    left--;
                }
            }
        }
    }

    private static void show(HttpExchange exchange, ReceivedMail mail, String form) throws IOException {
        exchange.getResponseHeaders().set("Content-Security-Policy", MAIL_POLICY);
        if (form.equals("raw")) {
            send(exchange, 200, "text/plain", mail.raw());
        } else {
            // At the end, since anything before the doctype would change the layout.
            send(exchange, 200, "text/html", (mail.html() + "<base target=\"_blank\">").getBytes(UTF_8));
        }
    }

    private static Optional<String> parameter(HttpExchange exchange, String name) {
        String query = Objects.toString(exchange.getRequestURI().getRawQuery(), "");
        return Arrays.stream(query.split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                // In an address, a plus is a plus.
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1).replace("+", "%2B"), UTF_8))
                .findFirst();
    }

    private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
        send(exchange, status, "text/plain", (reason + "\n").getBytes(UTF_8));
    }

    private static void send(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    private record Asset(String resource, String type) {
        byte[] bytes() throws IOException {
            try (InputStream in = requireNonNull(InboxSite.class.getResourceAsStream(resource))) {
                return in.readAllBytes();
            }
        }
    }

    record Listed(long id, String from, String to, String subject, String text, String receivedAt) {
        static Listed of(long id, ReceivedMail mail) {
            String receivedAt = mail.receivedAt().toString();
            try {
                return new Listed(id, sender(mail), mail.recipient(), mail.subject(), mail.text(), receivedAt);
            } catch (IllegalStateException notMime) {
                return new Listed(
                        id,
                        sender(mail),
                        mail.recipient(),
                        "(not valid MIME)",
                        new String(mail.raw(), UTF_8),
                        receivedAt);
            }
        }

        private static String sender(ReceivedMail mail) {
            String header = Objects.toString(mail.header("From"), "");
            try {
                return MimeUtility.decodeText(header);
            } catch (UnsupportedEncodingException unknownCharset) {
                return header;
            }
        }
    }
}

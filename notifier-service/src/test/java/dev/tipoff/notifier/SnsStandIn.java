package dev.tipoff.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.tipoff.servers.process.Jvm;
import dev.tipoff.servers.process.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** Amazon SNS on loopback: it signs messages as its developer guide says, serves the certificate, and notes each call. */
final class SnsStandIn implements AutoCloseable {
    static final String TOPIC = "arn:aws:sns:eu-west-1:123456789012:bounces";

    private static final String PASSWORD = "store-password";

    final List<String> calls = new CopyOnWriteArrayList<>();
    volatile int status = 200;

    private final HttpServer server;
    private final PrivateKey key;

    SnsStandIn() {
        try {
            KeyStore store = newCertificate();
            key = (PrivateKey) store.getKey("sns", PASSWORD.toCharArray());
            byte[] pem = ("-----BEGIN CERTIFICATE-----\n"
                            + Base64.getMimeEncoder()
                                    .encodeToString(store.getCertificate("sns").getEncoded())
                            + "\n-----END CERTIFICATE-----\n")
                    .getBytes(UTF_8);
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/", exchange -> {
                calls.add(exchange.getRequestURI().toString());
                exchange.sendResponseHeaders(status, pem.length);
                exchange.getResponseBody().write(pem);
                exchange.close();
            });
            server.start();
        } catch (IOException | GeneralSecurityException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    String origin() {
        return "http://" + Loopback.address(server.getAddress().getPort());
    }

    ObjectNode message(String type, String content) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("Type", type)
                .put("MessageId", UUID.randomUUID().toString())
                .put("TopicArn", TOPIC)
                .put("Message", content)
                .put("Timestamp", "2026-01-05T09:00:00.000Z")
                .put("SigningCertURL", origin() + "/SimpleNotificationService-0123abcd.pem");
    }

    ObjectNode signed(ObjectNode message, int version) throws GeneralSecurityException {
        List<String> names = new ArrayList<>(List.of("Message", "MessageId"));
        if (message.path("Type").asText().equals("Notification")) {
            names.addAll(message.has("Subject") ? List.of("Subject", "Timestamp") : List.of("Timestamp"));
        } else {
            names.addAll(List.of("SubscribeURL", "Timestamp", "Token"));
        }
        names.addAll(List.of("TopicArn", "Type"));
        Signature signature = Signature.getInstance(version == 1 ? "SHA1withRSA" : "SHA256withRSA");
        signature.initSign(key);
        for (String name : names) {
            signature.update((name + "\n" + message.path(name).asText() + "\n").getBytes(UTF_8));
        }
        return message.put("SignatureVersion", String.valueOf(version))
                .put("Signature", Base64.getEncoder().encodeToString(signature.sign()));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static KeyStore newCertificate() throws IOException, GeneralSecurityException, InterruptedException {
        Path file = Path.of("target", "sns-" + UUID.randomUUID() + ".p12");
        List<String> command =
                new ArrayList<>(List.of(Jvm.home().resolve("bin/keytool").toString()));
        command.addAll(List.of("-genkeypair -alias sns -keyalg RSA -keysize 2048 -dname CN=sns".split(" ")));
        command.addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
        new ProcessBuilder(command).start().waitFor();
        KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        Files.delete(file);
        return store;
    }
}

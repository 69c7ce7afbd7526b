package dev.tipoff.system;

import static dev.tipoff.system.ScenarioInstall.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.TcpProxy;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** Mail through the real Postfix servers that {@code .ci/postfix} starts. They relay to this class's inbox, or return mail through Dovecot. */
@Tag("postfix")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PostfixScenarios {
    private static final String VERIFY = """
            import dkim, sys
            record = ("v=DKIM1; k=rsa; p=" + sys.argv[1]).encode()
            lookup = lambda name, timeout=5: record if name == b"news._domainkey.tipoff.localhost." else None
            print(dkim.verify(sys.stdin.buffer.read(), dnsfunc=lookup))
            """;

    private static final String POSTMARK_PASSWORD = "a-password-for-postmark";
    private static final Reader MISSING = new Reader("missing", "missing@readers.example.net", Reader.newWord());

    private KeyPair keys;
    private Inbox inbox;
    private TcpProxy cassandra;
    private Install install;
    private Service notifier;

    @BeforeAll
    void start() throws NoSuchAlgorithmException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        keys = generator.generateKeyPair();
        inbox = Inbox.start(port("INBOX"));
        ServerAddresses servers = ServerAddresses.forTests();
        cassandra = new TcpProxy(servers.cassandra());
        install = new Install(
                        "postfix",
                        new ServerAddresses(servers.kafka(), servers.elasticsearch(), cassandra.address()),
                        port("STOCK"))
                .set("tipoff.mail.dkim.selector", "news")
                .set(
                        "tipoff.mail.dkim.private-key",
                        "-----BEGIN PRIVATE KEY-----"
                                + Base64.getEncoder()
                                        .encodeToString(keys.getPrivate().getEncoded())
                                + "-----END PRIVATE KEY-----");
        notifier = install.startNotifier();
        Service.awaitReady(notifier, install.startPercolator());
    }

    @AfterAll
    void close() {
        inbox.close();
        install.close();
        cassandra.close();
    }

    @Test
    @Order(1)
    void postfixAsInstalledTakesMailOverTlsAndTheSignatureHolds() throws Exception {
        assertArrivesSigned(mailed(Reader.alone()), "with ESMTPS ");
    }

    @Test
    @Order(2)
    void aMailboxThatPostfixDoesNotKnowIsSuppressedInItsWords() {
        Reader gone = mailed(new Reader("gone", "no-such-reader@relay.example.net", Reader.newWord()));

        eventually()
                .untilAsserted(() -> assertThat(Http.body(install.api().request("/suppressions")))
                        .contains(gone.email(), "550 5.1.1", "User unknown in local recipient table"));
        assertThat(inbox.count()).isEqualTo(1);
    }

    @Test
    @Order(3)
    void aLoginWaitsUntilTheCertificateIsTrusted() throws Exception {
        Path login = Path.of(System.getenv("TIPOFF_POSTFIX_FOLDER"), "login");
        install.set("tipoff.mail.port", String.valueOf(port("LOGIN")))
                .set("tipoff.mail.username", "tipoff")
                .set("tipoff.mail.password", "relay-password");
        notifier.restart().ready();

        Reader reader = mailed(Reader.alone());

        eventually().until(() -> new Run(notifier.process()).output().contains("takes no mail"));
        eventually().until(() -> Files.readString(login.resolve("mail.log")).contains("starttls=0/1"));
        assertThat(Files.readString(login.resolve("mail.log"))).doesNotContain(" auth=");

        install.set("tipoff.mail.tls-configuration-name", "relay")
                .set(
                        "quarkus.tls.relay.trust-store.pem.certs",
                        login.resolve("certificate.pem").toString());
        notifier.restart().ready();

        assertArrivesSigned(reader, "with ESMTPSA ");
        assertThat(Files.readString(login.resolve("mail.log")))
                .contains("sasl_username=tipoff")
                .doesNotContain("authentication failed");
    }

    @Test
    @Order(4)
    void aBounceWaitsInTheMailboxWhileItsCertificateIsNotTrusted() {
        install.set("tipoff.mail.port", String.valueOf(port("RETURNING")))
                .set("tipoff.mail.security", "none")
                .unset("tipoff.mail.username")
                .unset("tipoff.mail.password")
                .set("tipoff.mail.bounces.address", "bounces@readers.example.net")
                .set("tipoff.mail.bounces.verp", "true")
                .set("tipoff.mail.bounces.postmark.passwords", POSTMARK_PASSWORD)
                .set("tipoff.mail.bounces.imap.host", "127.0.0.1")
                .set("tipoff.mail.bounces.imap.port", String.valueOf(port("IMAPS")))
                .set("tipoff.mail.bounces.imap.username", "bounces")
                .set("tipoff.mail.bounces.imap.password", "mailbox-password")
                .set("tipoff.mail.bounces.imap.interval", "1s");
        notifier.restart().ready();

        mailed(MISSING);

        eventually().until(() -> log("returning/mail.log").contains("status=sent (delivered to maildir)"));
        eventually()
                .untilAsserted(
                        () -> assertThat(wellness(notifier)).contains("The bounce mailbox", "cannot be read", "PKIX"));
        assertThat(reasons(MISSING)).containsExactly("sent");
    }

    @Test
    @Order(5)
    void mailToAMissingMailboxComesBackThroughImapAndSuppressesItOnce() {
        install.set("tipoff.mail.bounces.imap.tls-configuration-name", "relay");
        notifier.restart();
        Service second = install.startNotifier(Map.of(
                "tipoff.mail.bounces.imap.security", "starttls",
                "tipoff.mail.bounces.imap.port", String.valueOf(port("IMAP")),
                "tipoff.mail.bounces.imap.delete", "true"));
        Service.awaitReady(notifier, second);

        List<Reader> missing = Stream.concat(
                        Stream.of(MISSING),
                        Stream.iterate(1, n -> n + 1)
                                .limit(11)
                                .map(n -> mailed(new Reader(
                                        "missing" + n, "missing" + n + "@readers.example.net", Reader.newWord()))))
                .toList();

        for (Reader reader : missing) {
            eventually().untilAsserted(() -> assertThat(reasons(reader)).containsExactly("bounced", "sent"));
            assertThat(Http.body(install.api().request("/suppressions/" + reader.email())))
                    .contains("\"bounce\"", "unknown user");
        }
        for (Service each : List.of(notifier, second)) {
            eventually()
                    .untilAsserted(() -> assertThat(wellness(each))
                            .contains("13 mails bounced in the last hour")
                            .doesNotContain("The bounce mailbox"));
        }
    }

    @Test
    @Order(6)
    void aProviderIsAskedToTryAgainWhileCassandraIsAway() {
        Reader reader = mailed(Reader.alone());
        ReceivedMail mail = eventually()
                .until(() -> inbox.mailsTo(reader.email()), mails -> mails.size() == 1)
                .get(0);
        HttpRequest.Builder complaint = Http.to(install.publicUrl() + "/bounces/postmark")
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString((":" + POSTMARK_PASSWORD).getBytes(ISO_8859_1)))
                .POST(HttpRequest.BodyPublishers.ofString("{\"Type\": \"SpamComplaint\", \"Metadata\": {\"tipoff1\": \""
                        + mail.header("X-Tipoff-Reference") + "\"}}"));
        eventually().until(() -> reasons(reader).contains("sent"));

        cassandra.disconnect();
        assertThat(Http.send(complaint).statusCode()).isEqualTo(503);
        cassandra.reconnect();

        eventually().until(() -> Http.send(complaint).statusCode() == 200);
        assertThat(reasons(reader)).containsExactly("complained", "sent");
    }

    private List<String> reasons(Reader reader) {
        return install.api().deliveries(reader.id()).stream()
                .map(Api.Delivery::reason)
                .toList();
    }

    private static String wellness(Service service) {
        return Http.send(Http.to(service.url() + "/q/health/well")).body();
    }

    private static String log(String file) throws IOException {
        return Files.readString(Path.of(System.getenv("TIPOFF_POSTFIX_FOLDER"), file));
    }

    private Reader mailed(Reader reader) {
        ArticleRequest article = reader.story();
        install.api().add(reader.immediate());
        install.api().publish(article.withText("Снег, 東京の雪 🌨 " + article.title(), article.body() + "\n.\n é  "));
        return reader;
    }

    private void assertArrivesSigned(Reader reader, String protocol) throws IOException {
        ReceivedMail mail = eventually()
                .until(() -> inbox.mailsTo(reader.email()), mails -> mails.size() == 1)
                .get(0);
        String raw = new String(mail.raw(), ISO_8859_1);

        assertThat(raw).contains("by relay.example.net (Postfix) " + protocol);
        assertThat(verified(raw)).isEqualTo("True");
        assertThat(verified(raw.replace("One-Click", "Two-Clicks"))).isEqualTo("False");
    }

    private String verified(String mail) throws IOException {
        String key = Base64.getEncoder().encodeToString(keys.getPublic().getEncoded());
        Process dkimpy = new ProcessBuilder("/usr/bin/python3", "-c", VERIFY, key)
                .redirectErrorStream(true)
                .start();
        try (OutputStream input = dkimpy.getOutputStream()) {
            input.write(mail.getBytes(ISO_8859_1));
        }
        return new String(dkimpy.getInputStream().readAllBytes(), ISO_8859_1).strip();
    }

    private static int port(String name) {
        return Integer.parseInt(System.getenv("TIPOFF_POSTFIX_" + name));
    }
}

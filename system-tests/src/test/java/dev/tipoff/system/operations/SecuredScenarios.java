package dev.tipoff.system.operations;

import static dev.tipoff.system.operations.OperatorClient.about;
import static dev.tipoff.system.operations.OperatorClient.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.james.jdkim.DKIMVerifier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users bring and a native image could lack: TLS, logins, codecs, time zones, other scripts, a DKIM key. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SecuredScenarios {
    private TestCertificate certificate;
    private SecuredServers servers;
    private Install install;
    private OperatorClient operator;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        certificate = TestCertificate.in(folder);
        servers = new SecuredServers(folder, certificate);
        install = servers.install("secured")
                .set("tipoff.mail.probe-interval", "2s")
                .set("tipoff.mail.dkim.selector", "test")
                .set(
                        "tipoff.mail.dkim.private-key",
                        TestCertificate.pem(
                                "PRIVATE KEY", certificate.keys().getPrivate().getEncoded()));
        operator = new OperatorClient(install);
        Service.awaitReady(install.startPercolator(), install.startNotifier());
    }

    @AfterAll
    void close() {
        install.close();
        servers.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "snappy", "lz4", "zstd"})
    void aCompressedArticleInAnotherScriptBecomesASignedMail(String codec) throws Exception {
        String reader = codec + "@example.org";
        String title = "Снег в Москве, 東京の雪, ثلج في عمّان 🌨 " + codec;
        install.api().add(AlertRequest.immediate(reader, "снег " + codec));

        Map<String, Object> settings = Map.of("bootstrap.servers", servers.plainKafka(), "compression.type", codec);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            String article = Json.write(ArticleRequest.of(codec, title, "Выпал снег. ".repeat(100)));
            producer.send(new ProducerRecord<>(install.prefix() + "news", codec, article))
                    .get();
        }

        ReceivedMail mail = mailTo(reader);
        assertThat(mail.subject()).contains(title);
        assertThat(mail.text()).contains("Выпал");
        String key = "v=DKIM1; p="
                + Base64.getEncoder()
                        .encodeToString(certificate.keys().getPublic().getEncoded());
        assertThat(new DKIMVerifier((method, selector, domain) -> List.of(key))
                        .verify(new ByteArrayInputStream(mail.raw())))
                .hasSize(1);
    }

    @Test
    void aDrainSendsADigestOnTheClockOfTheChathamIslands() {
        addDigest("chatham@example.org", "daily", "albatross");
        String window = operator.window("daily");
        assertThat(OperatorClient.end(window)
                        .atZone(ZoneId.of("Pacific/Chatham"))
                        .toLocalTime())
                .isEqualTo("07:30");

        Run.Result drain = operator.drain(window, Map.of()).finish();

        assertThat(drain.exitCode()).as(drain.output()).isZero();
        assertThat(mailTo("chatham@example.org").text()).contains("News of albatross");
    }

    @Test
    void aWrongPasswordForTheRelayNamesIt() {
        addDigest("locked-out@example.org", "weekly", "petrel");

        Run drain = operator.drain(operator.window("weekly"), Map.of("tipoff.mail.password", "wrong"));

        soon().untilAsserted(() -> assertThat(drain.output())
                .containsPattern("SMTP relay at 127.0.0.1:" + servers.inbox().port() + " takes no mail: .*535"));
        soon().untilAsserted(() -> assertThat(health()).containsPattern("535.*window-runner"));
        drain.process().kill();
        assertThat(servers.inbox().mailsTo("locked-out@example.org")).isEmpty();
    }

    @Test
    void aStoppedRelayIsReportedWithNoMailDueUntilItIsBack() {
        servers.inbox().stop();
        try {
            soon().untilAsserted(() -> assertThat(health()).containsPattern("takes no mail: .*Connection refused"));
        } finally {
            servers.inbox().resume();
        }
        soon().untilAsserted(() -> assertThat(health()).contains("\"relay\"").doesNotContain("takes no mail"));
    }

    @Test
    void aWrongPasswordForAStoreStopsTheStartAndNamesIt() {
        Service kafka = install.startNotifier(Map.of("kafka.sasl.jaas.config", SecuredServers.kafkaLogin("wrong")));
        Service search = install.startNotifier(Map.of("quarkus.elasticsearch.password", "wrong"));
        Service cassandra = install.startNotifier(Map.of("tipoff.cassandra.password", "wrong"));

        assertRefused(kafka, "Kafka at " + install.setting("kafka.bootstrap.servers"));
        assertRefused(search, "Elasticsearch at " + install.setting("quarkus.elasticsearch.hosts"));
        assertRefused(cassandra, "Cassandra at " + install.setting("tipoff.cassandra.contact-points"));
    }

    @Test
    void aBadDkimKeyStopsTheStartAndNamesTheSetting() {
        Service notifier = install.startNotifier(Map.of("tipoff.mail.dkim.private-key", "not a key"));

        Run.Result start = new Run(notifier.process()).finish();

        assertThat(start.exitCode()).isNotZero();
        assertThat(start.output()).contains("tipoff.mail.dkim.private-key holds no private key");
    }

    private String health() {
        return Http.send(Http.to(install.publicUrl() + "/q/health/well")).body();
    }

    private static void assertRefused(Service service, String server) {
        Run.Result start = new Run(service.process()).finish();
        assertThat(start.exitCode()).isNotZero();
        assertThat(start.output()).contains(server + " refused our credentials");
    }

    private void addDigest(String reader, String frequency, String word) {
        operator.call(
                install.publicUrl(),
                "POST",
                "/alerts",
                Map.of(
                        "email",
                        reader,
                        "query",
                        word,
                        "frequency",
                        frequency,
                        "timeZone",
                        "Pacific/Chatham",
                        "time",
                        "07:30"));
        install.api().publish(about(word, word));
        install.kafka().awaitIdle(Subscription.NEWS);
    }

    private ReceivedMail mailTo(String reader) {
        return soon().until(() -> servers.inbox().mailsTo(reader), mails -> mails.size() == 1)
                .get(0);
    }
}

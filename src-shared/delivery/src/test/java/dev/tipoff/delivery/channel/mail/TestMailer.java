package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.delivery.links.MailReferences;
import io.quarkus.mailer.runtime.MailerSupport;
import io.quarkus.mailer.runtime.Mailers;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.quarkus.runtime.LaunchMode;
import io.quarkus.runtime.configuration.DurationConverter;
import io.quarkus.tls.TlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The mailer extension's client, set up from settings as a program would, without starting one. */
final class TestMailer implements AutoCloseable {
    private final Vertx vertx = Vertx.vertx();
    private final SmtpObserver observer = new SmtpObserver();
    private final SmallRyeConfig config;

    TestMailer(int port, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(Map.of(
                "tipoff.mail.host",
                "127.0.0.1",
                "tipoff.mail.port",
                String.valueOf(port),
                "tipoff.mail.from",
                "Новости <alerts@example.org>"));
        all.putAll(settings);
        config = new SmallRyeConfigBuilder()
                .addDefaultSources()
                .addDefaultInterceptors()
                .withConverter(Duration.class, 200, new DurationConverter())
                .withSources(new PropertiesConfigSource(all, "test", 500))
                .withMapping(MailSettings.class)
                .withMapping(MailersRuntimeConfig.class)
                .build();
    }

    RelayReply send(String subject, String text) {
        return send(relay(), subject, text);
    }

    SmtpRelay relay() {
        MailClientOptions options = new MailClientOptions(
                config.getConfigMapping(MailSettings.class), new FromAddress(mailers()), mailers(), config);
        return relay(MailerProducer.mailers(
                vertx, mailers(), new MailerSupport(true, Set.of()), new NoCertificates(), options, observer));
    }

    /** Without {@link MailClientOptions}. */
    RelayReply sendWithStockClient() {
        return send(
                relay(new Mailers(
                        vertx,
                        io.vertx.mutiny.core.Vertx.newInstance(vertx),
                        mailers(),
                        LaunchMode.NORMAL,
                        new MailerSupport(true, Set.of()),
                        new NoCertificates(),
                        null)),
                "Snow",
                "Text");
    }

    SendSlots slots() {
        return new SendSlots(mailers());
    }

    static RelayReply done(Uni<RelayReply> transaction) {
        return transaction.await().atMost(Duration.ofMinutes(1));
    }

    private SmtpRelay relay(Mailers clients) {
        return new SmtpRelay(
                vertx,
                clients.reactiveMailClientFromName(Mailers.DEFAULT_MAILER_NAME),
                observer,
                mailers(),
                config.getConfigMapping(MailSettings.class),
                new Prefix(""),
                Clock.systemUTC(),
                new Senders(Map.of(
                        Publication.DEFAULT,
                        new Senders.Sender(
                                new FromAddress(mailers()),
                                clients.reactiveMailerFromName(Mailers.DEFAULT_MAILER_NAME)))),
                new ReturnHeaders(
                        config.getConfigMapping(MailSettings.class),
                        mailers(),
                        new MailReferences(List.of("a secret for tests alone")),
                        new Prefix("")));
    }

    private static RelayReply send(SmtpRelay relay, String subject, String text) {
        return done(relay.send(new OutgoingMail(
                "key",
                Publication.DEFAULT,
                EmailAddress.parse("ada@example.net"),
                subject,
                text,
                text,
                "https://example.org/unsubscribe/t")));
    }

    private MailersRuntimeConfig mailers() {
        return config.getConfigMapping(MailersRuntimeConfig.class);
    }

    @Override
    public void close() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }

    private static final class NoCertificates implements TlsConfigurationRegistry {
        @Override
        public Optional<TlsConfiguration> get(String name) {
            return Optional.empty();
        }

        @Override
        public Optional<TlsConfiguration> getDefault() {
            return Optional.empty();
        }

        @Override
        public void register(String name, TlsConfiguration configuration) {
            throw new UnsupportedOperationException();
        }
    }
}

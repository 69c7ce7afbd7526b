package dev.tipoff.delivery.channel.mail;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import io.netty.channel.ChannelPipeline;
import io.quarkus.mailer.reactive.ReactiveMailer;
import io.quarkus.mailer.runtime.MailerRuntimeConfig;
import io.quarkus.mailer.runtime.MailerSupport;
import io.quarkus.mailer.runtime.Mailers;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.quarkus.runtime.LaunchMode;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.impl.CloseFuture;
import io.vertx.core.impl.VertxInternal;
import io.vertx.core.impl.VertxWrapper;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.impl.NetClientImpl;
import io.vertx.ext.mail.MailConfig;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.Alternative;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;

/**
 * Builds the mailer extension's clients as the extension does, and has {@link MailClientOptions} add what it has no
 * setting for, and {@link SmtpObserver} watch each connection. The extension offers no hook, so this steps in where its client asks Vert.x for a TCP client.
 */
@Singleton
class MailerProducer {
    static MailerRuntimeConfig settingsIn(MailersRuntimeConfig mailers) {
        return requireNonNull(mailers.mailers().get(Mailers.DEFAULT_MAILER_NAME));
    }

    @Produces
    @Singleton
    @Alternative
    @Priority(1)
    static Mailers mailers(
            Vertx vertx,
            MailersRuntimeConfig config,
            MailerSupport support,
            TlsConfigurationRegistry tls,
            MailClientOptions options,
            SmtpObserver observer) {
        return signing(options.dkim(), vertx, config, support, tls, options, observer);
    }

    /** A client signs all of its mail alike, so each other signature takes a client of its own. */
    @Produces
    @Singleton
    static Senders senders(
            Vertx vertx,
            MailersRuntimeConfig config,
            MailerSupport support,
            TlsConfigurationRegistry tls,
            MailClientOptions options,
            SmtpObserver observer,
            ReactiveMailer usual,
            FromAddress from,
            InstallSettings install,
            Publications publications) {
        Map<Dkim, ReactiveMailer> mailers = new HashMap<>(Map.of(options.dkim(), usual));
        Map<Publication, Senders.Sender> senders = new HashMap<>();
        for (Publication publication : publications.all()) {
            FromAddress own = from.of(publication, install);
            Dkim signature = options.dkim(
                    own, publication.settingsIn(install).map(set -> Dkim.of(publication.setting("dkim"), set.dkim())));
            senders.put(
                    publication,
                    new Senders.Sender(
                            own,
                            mailers.computeIfAbsent(
                                    signature,
                                    any -> signing(signature, vertx, config, support, tls, options, observer)
                                            .reactiveMailerFromName(Mailers.DEFAULT_MAILER_NAME))));
        }
        return new Senders(Map.copyOf(senders));
    }

    private static Mailers signing(
            Dkim signature,
            Vertx vertx,
            MailersRuntimeConfig config,
            MailerSupport support,
            TlsConfigurationRegistry tls,
            MailClientOptions options,
            SmtpObserver observer) {
        Vertx hooked = new VertxWrapper((VertxInternal) vertx) {
            @Override
            public NetClient createNetClient(NetClientOptions client) {
                options.applyTo((MailConfig) client, signature);
                CloseFuture closed = new CloseFuture();
                NetClientImpl observed = new NetClientImpl((VertxInternal) vertx, null, client, closed) {
                    @Override
                    protected void initChannel(ChannelPipeline pipeline) {
                        super.initChannel(pipeline);
                        pipeline.addLast(observer.newHandler());
                    }
                };
                closed.add(observed);
                addCloseHook(closed);
                return observed;
            }
        };
        return new Mailers(
                hooked, io.vertx.mutiny.core.Vertx.newInstance(vertx), config, LaunchMode.NORMAL, support, tls, null);
    }
}

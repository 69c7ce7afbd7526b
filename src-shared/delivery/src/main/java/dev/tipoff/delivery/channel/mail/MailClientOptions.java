package dev.tipoff.delivery.channel.mail;

import io.quarkus.mailer.runtime.MailerRuntimeConfig;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.vertx.ext.mail.LoginOption;
import io.vertx.ext.mail.MailConfig;
import io.vertx.ext.mail.StartTLSOptions;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.Config;

/**
 * What our promises need of the SMTP client, beyond {@code quarkus.mailer.*}. The {@code tipoff.mail.*} settings that
 * have a plain counterpart there are passed on in {@code microprofile-config.properties}, and the others here.
 */
@Singleton
class MailClientOptions {
    private final MailSettings settings;
    private final FromAddress from;
    private final MailerRuntimeConfig mailer;
    private final Config config;

    MailClientOptions(MailSettings settings, FromAddress from, MailersRuntimeConfig mailers, Config config) {
        this.settings = settings;
        this.from = from;
        this.mailer = MailerProducer.settingsIn(mailers);
        this.config = config;
    }

    /** For the mail of the default sender. */
    Dkim dkim() {
        return dkim(from, Optional.empty());
    }

    Dkim dkim(FromAddress sender, Optional<Dkim> own) {
        Dkim ofInstall = Dkim.of("tipoff.mail.dkim", settings.dkim());
        return own.map(set -> set.over(ofInstall))
                .orElse(ofInstall)
                .from(sender.address().domain());
    }

    void applyTo(MailConfig client, Dkim signature) {
        limitTimes(client);
        secure(client);
        client.setUserAgent("tipoff")
                .setOwnHostname(mailer.ownHostName()
                        .orElseGet(() -> EhloName.ofThisHost(from.address().domain())));
        signature
                .options()
                .ifPresent(dkim -> client.setEnableDKIM(true)
                        .setDKIMSignOption(dkim.setSignedHeaders(
                                mailer.dkim().signedHeaders().orElseThrow())));
    }

    /** The client cannot cancel a send. The idle time-out closes a connection on which the relay has fallen silent. */
    private void limitTimes(MailConfig client) {
        int timeout = Math.toIntExact(settings.timeout().toMillis());
        client.setConnectTimeout(timeout)
                // A little later than the send's own time-out, which would otherwise look like a cut.
                .setIdleTimeout(timeout + timeout / 10)
                .setIdleTimeoutUnit(TimeUnit.MILLISECONDS)
                .setKeepAliveTimeout(Math.min(client.getKeepAliveTimeout(), timeout / 2))
                // Room for the connections that timed out or were refused, and have not closed yet.
                .setMaxPoolSize(2 * client.getMaxPoolSize());
    }

    private void secure(MailConfig client) {
        boolean logsIn = mailer.username().isPresent();
        if (logsIn && client.getLogin() == LoginOption.NONE) {
            client.setLogin(LoginOption.REQUIRED).setPassword(mailer.password().orElse(""));
        }
        settings.security()
                .ifPresent(security -> client.setSsl(security == MailSettings.Security.TLS)
                        .setStarttls(
                                switch (security) {
                                    case OPPORTUNISTIC -> StartTLSOptions.OPTIONAL;
                                    case STARTTLS -> StartTLSOptions.REQUIRED;
                                    case TLS, NONE -> StartTLSOptions.DISABLED;
                                }));
        if (logsIn && !client.isSsl() && client.getStarttls() == StartTLSOptions.OPTIONAL) {
            client.setStarttls(StartTLSOptions.REQUIRED);
        }
        if (mailer.tlsConfigurationName().isEmpty()) {
            // The default TLS configuration may trust anybody for another server's sake.
            // Where TLS is optional, whoever could forge a certificate could as well hide STARTTLS. A login requires
            // TLS.
            boolean optional = !client.isSsl() && client.getStarttls() == StartTLSOptions.OPTIONAL;
            client.setTrustAll(config.getOptionalValue("quarkus.mailer.trust-all", Boolean.class)
                    .orElse(optional));
        }
        // The client switches this check off when a TLS configuration asks for it by name.
        client.setHostnameVerificationAlgorithm(client.isTrustAll() ? "" : "HTTPS");
        if (mailer.tlsConfigurationName().filter(this::namesProtocols).isEmpty()) {
            // A TLS configuration allows 1.3 alone by default, and many relays have only 1.2.
            client.addEnabledSecureTransportProtocol("TLSv1.2");
        }
    }

    private boolean namesProtocols(String tlsName) {
        return config.getConfigValue("quarkus.tls." + tlsName + ".protocols").getSourceOrdinal() > 0;
    }
}

package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.install.Prefix;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.reactive.ReactiveMailer;
import io.quarkus.mailer.runtime.MailerRuntimeConfig;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/** The SMTP relay, through the mailer extension. The caller holds one of the {@link SendSlots}, so a mail never queues for a connection. */
@Singleton
public class SmtpRelay {

    private static final Logger LOG = Logger.getLogger(SmtpRelay.class);
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("EEE, d MMM yyyy HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

    private final MailSettings settings;
    private final FromAddress from;
    private final Prefix prefix;
    private final Clock clock;
    private final ReactiveMailer mailer;
    private final String name;
    private final Context context;
    private final AtomicBoolean available = new AtomicBoolean(true);

    SmtpRelay(
            Vertx vertx,
            ReactiveMailer mailer,
            MailersRuntimeConfig mailers,
            MailSettings settings,
            FromAddress from,
            Prefix prefix,
            Clock clock) {
        MailerRuntimeConfig relay = MailerProducer.settingsIn(mailers);
        if (relay.mock().orElse(false)) {
            LOG.warn("quarkus.mailer.mock is on. Mail goes to the log alone, and is put on record as sent.");
        }
        this.settings = settings;
        this.from = from;
        this.prefix = prefix;
        this.clock = clock;
        this.mailer = mailer;
        this.name = "The SMTP relay at " + relay.host() + ":" + relay.port().orElse(settings.port());
        // Sends from several contexts sometimes stall before EHLO.
        this.context = ((VertxInternal) vertx).createEventLoopContext();
    }

    public String name() {
        return name;
    }

    /** Never fails: whatever happens is an answer. */
    public Uni<RelayAnswer> send(OutgoingMail mail) {
        Mail message = message(mail);
        return Uni.createFrom()
                .deferred(() -> mailer.send(message))
                .runSubscriptionOn(send -> context.runOnContext(now -> send.run()))
                .replaceWith(RelayAnswer.ACCEPTED)
                .onFailure()
                .recoverWithItem(RelayAnswer::of)
                .ifNoItem()
                .after(settings.timeout())
                .recoverWithItem(() -> new RelayAnswer(
                        RelayAnswer.Kind.UNAVAILABLE,
                        "no answer within " + settings.timeout().toSeconds() + " s"))
                .invoke(this::reportChange);
    }

    private void reportChange(RelayAnswer answer) {
        boolean now = answer.kind() != RelayAnswer.Kind.UNAVAILABLE;
        if (available.getAndSet(now) && !now) {
            LOG.warnf("%s takes no mail: %s. Mail waits until it does.", name(), answer.detail());
        }
    }

    private Mail message(OutgoingMail mail) {
        return new Mail()
                .setFrom(from.address().value())
                .addTo(mail.to().value())
                .setText(Dkim.signable(mail.text()))
                .setHtml(Dkim.signable(mail.html()))
                .addHeader(
                        "From",
                        HeaderText.displayName(from.name()) + " <"
                                + from.address().value() + ">")
                .addHeader("To", mail.to().value())
                .addHeader("Subject", HeaderText.subject(mail.subject()))
                .addHeader("Date", DATE.format(clock.instant()))
                .addHeader(
                        "Message-ID",
                        "<" + Sha256.key(prefix.value(), mail.key()) + "@"
                                + from.address().domain() + ">")
                .addHeader("List-Unsubscribe", "<" + mail.unsubscribeUrl() + ">")
                .addHeader("List-Unsubscribe-Post", "List-Unsubscribe=One-Click")
                .addHeader("Auto-Submitted", "auto-generated");
    }
}

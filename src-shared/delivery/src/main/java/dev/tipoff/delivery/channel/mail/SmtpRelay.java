package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.store.relay.SmtpStep;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.runtime.MailerRuntimeConfig;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import io.vertx.ext.mail.MailMessage;
import io.vertx.mutiny.ext.mail.MailClient;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** The SMTP relay, through the mailer extension. The caller holds one of the {@link SendSlots}, so a mail never queues for a connection. */
@Singleton
public class SmtpRelay {

    private static final Logger LOG = Logger.getLogger(SmtpRelay.class);
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("EEE, d MMM yyyy HH:mm:ss Z", Locale.US).withZone(ZoneOffset.UTC);

    private final MailSettings settings;

    private final Prefix prefix;
    private final Clock clock;

    private final MailClient client;
    private final SmtpObserver observer;
    private final boolean mocked;
    private final String envelopeSender;
    private final String name;
    private final Context context;
    private final Senders senders;
    private final ReturnHeaders returnHeaders;

    SmtpRelay(
            Vertx vertx,
            MailClient client,
            SmtpObserver observer,
            MailersRuntimeConfig mailers,
            MailSettings settings,
            Prefix prefix,
            Clock clock,
            Senders senders,
            ReturnHeaders returnHeaders) {
        this.returnHeaders = returnHeaders;
        this.senders = senders;
        MailerRuntimeConfig relay = MailerProducer.settingsIn(mailers);
        this.mocked = relay.mock().orElse(false);
        if (mocked) {
            LOG.warn("quarkus.mailer.mock is on. Mail goes to the log alone, and is put on record as sent.");
        }
        this.settings = settings;

        this.prefix = prefix;
        this.clock = clock;

        this.client = client;
        this.observer = observer;
        this.envelopeSender = relay.bounceAddress()
                .orElse(senders.of(Publication.DEFAULT).from().address().value());
        this.name = "The SMTP relay at " + relay.host() + ":" + relay.port().orElse(settings.port());
        // Sends from several contexts sometimes stall before EHLO.
        this.context = ((VertxInternal) vertx).createEventLoopContext();
    }

    public String name() {
        return name;
    }

    /** Never fails: whatever happens is a reply. */
    Uni<RelayReply> send(OutgoingMail mail) {
        Senders.Sender sender = senders.of(mail.publication());
        Mail message = returnHeaders.addTo(message(mail, sender.from()), mail, clock.instant());
        return run(
                new SmtpTransaction(List.of(mail.to())), () -> sender.mailer().send(message));
    }

    /** A probe that names our sender and these recipients, and sends nothing. It ends at the first that is refused. */
    Uni<RelayReply> offer(SmtpTransaction transaction) {
        List<String> recipients = Stream.concat(
                        transaction.recipients().stream().map(EmailAddress::value), Stream.of(SmtpObserver.STOP))
                .toList();
        return probe(
                transaction,
                new MailMessage().setFrom(envelopeSender).setTo(recipients),
                transaction.recipients().isEmpty() ? SmtpStep.SENDER : SmtpStep.RECIPIENT);
    }

    /** A probe that only connects and logs in. */
    Uni<RelayReply> logIn() {
        return probe(
                new SmtpTransaction(List.of()),
                new MailMessage().setFrom(SmtpObserver.STOP).setTo(SmtpObserver.STOP),
                SmtpStep.CONNECTION);
    }

    private Uni<RelayReply> probe(SmtpTransaction transaction, MailMessage envelope, SmtpStep last) {
        if (mocked) {
            return Uni.createFrom().item(RelayReply.passed(last));
        }
        return run(
                        transaction,
                        () -> client.sendMail(envelope.setText(""))
                                .replaceWithVoid()
                                .onFailure(failure ->
                                        String.valueOf(failure.getMessage()).contains(SmtpObserver.STOPPED))
                                .recoverWithNull())
                .map(reply -> reply.isAccepted() ? RelayReply.passed(last) : reply);
    }

    private Uni<RelayReply> run(SmtpTransaction transaction, Supplier<Uni<Void>> commands) {
        return observer.during(
                        transaction,
                        Uni.createFrom()
                                .<Void>deferred(commands::get)
                                .runSubscriptionOn(send -> context.runOnContext(now -> send.run())))
                .replaceWith(RelayReply.ACCEPTED)
                .onFailure()
                .recoverWithItem(failure -> RelayReply.of(failure, transaction))
                .ifNoItem()
                .after(settings.timeout())
                .recoverWithItem(() -> timedOut(transaction));
    }

    private RelayReply timedOut(SmtpTransaction transaction) {
        transaction.abort();
        return RelayReply.unanswered(
                RelayReply.Meaning.TIMED_OUT,
                "no answer within " + settings.timeout().toSeconds() + " s",
                transaction);
    }

    private Mail message(OutgoingMail mail, FromAddress from) {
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
                        "<" + OutgoingMail.messageId(prefix, mail.key()) + "@"
                                + from.address().domain() + ">")
                .addHeader("List-Unsubscribe", "<" + mail.unsubscribeUrl() + ">")
                .addHeader("List-Unsubscribe-Post", "List-Unsubscribe=One-Click")
                .addHeader("Auto-Submitted", "auto-generated");
    }
}

package dev.tipoff.notifier.bounces.imap;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.channel.mail.BounceSettings.Imap;
import dev.tipoff.delivery.channel.mail.MailSettings;
import dev.tipoff.notifier.bounces.BounceRecorder;
import dev.tipoff.notifier.bounces.BounceVerdict;
import dev.tipoff.notifier.bounces.mime.ReturnedMail;
import dev.tipoff.text.OneLine;
import io.quarkus.scheduler.Scheduled;
import io.quarkus.tls.TlsConfiguration;
import io.quarkus.tls.TlsConfigurationRegistry;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.jboss.logging.Logger;

/**
 * Hands each new mail of the bounce mailbox to the {@link BounceRecorder}, and marks it afterwards. Every notifier polls, with
 * a new connection each time. Two may meet on a mail, which then still acts once.
 */
@Singleton
class BounceMailbox implements OperationalCheck {
    private static final Logger LOG = Logger.getLogger(BounceMailbox.class);

    private final Imap settings;
    private final Optional<TlsConfiguration> tls;
    private final BounceRecorder recorder;
    private volatile List<String> problems = List.of();

    BounceMailbox(MailSettings mail, TlsConfigurationRegistry registry, BounceRecorder recorder) {
        this.settings = mail.bounces().imap();
        this.tls = TlsConfiguration.from(registry, settings.tlsConfigurationName());
        this.recorder = recorder;
        if (settings.host().isPresent() != settings.username().isPresent()
                || settings.host().isPresent() != settings.password().isPresent()) {
            throw new BadInput("A bounce mailbox needs all of tipoff.mail.bounces.imap.host, .username and .password.");
        }
    }

    @Override
    public String name() {
        return "bounce-mailbox";
    }

    @Override
    public Uni<List<String>> problems() {
        return Uni.createFrom().item(problems);
    }

    @Scheduled(every = "${tipoff.mail.bounces.imap.interval:30s}", concurrentExecution = SKIP)
    Uni<Void> poll() {
        if (settings.host().isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        List<Throwable> failures = new CopyOnWriteArrayList<>();
        return blocking(this::open)
                .chain(folder -> blocking(folder::waiting)
                        .chain(waiting -> Each.run(waiting, 1, message -> handle(folder, message, failures)))
                        .eventually(() -> blocking(() -> {
                            folder.close();
                            return folder;
                        })))
                .onFailure()
                .invoke(failure -> failures.add(0, failure))
                .onFailure()
                .recoverWithNull()
                .invoke(() ->
                        note(failures.stream().limit(1).map(this::describe).toList()));
    }

    /** A mail that cannot be handled stays for the next poll, and holds up no other. */
    private Uni<Void> handle(ImapFolder folder, Message message, List<Throwable> failures) {
        return blocking(() -> folder.read(message).map(raw -> new ReturnedMail(raw).report()))
                .call(report -> report.map(each -> recorder.record(each, "imap"))
                        .orElse(Uni.createFrom().nullItem()))
                .chain(report -> blocking(() -> {
                    if (report.isPresent()) {
                        folder.markHandled(message, report.get().verdict() != BounceVerdict.NONE);
                    }
                    return folder;
                }))
                .replaceWithVoid()
                .onFailure(failure -> !(failure instanceof Outage) && !ImapFolder.isDisconnection(failure))
                .recoverWithItem(failure -> {
                    failures.add(failure);
                    return null;
                });
    }

    private ImapFolder open() throws Exception {
        SSLContext context = tls.isPresent() ? tls.get().createSSLContext() : SSLContext.getDefault();
        boolean anyName = tls.filter(named -> named.isTrustAll()
                        || named.getHostnameVerificationAlgorithm().orElse("").equalsIgnoreCase("NONE"))
                .isPresent();
        return new ImapFolder(settings, context.getSocketFactory(), !anyName);
    }

    private void note(List<String> found) {
        if (!found.equals(problems)) {
            found.forEach(LOG::warn);
        }
        problems = found;
    }

    private String describe(Throwable failure) {
        String mailbox = "The bounce mailbox at " + settings.host().orElseThrow() + ":" + ImapFolder.port(settings);
        String cause = OneLine.of(
                failure.getMessage() + (failure.getCause() == null ? "" : " (" + failure.getCause() + ")"), 300);
        if (failure instanceof AuthenticationFailedException) {
            return mailbox + " refuses our login: " + cause;
        }
        return failure instanceof MessagingException || failure instanceof IOException
                ? mailbox + " cannot be read: " + cause
                : mailbox + " has mail that could not be handled, and waits there: " + cause;
    }

    private static <T> Uni<T> blocking(Callable<T> step) {
        return Uni.createFrom()
                .<T>emitter(result -> {
                    try {
                        result.complete(step.call());
                    } catch (Exception e) {
                        result.fail(e);
                    }
                })
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }
}

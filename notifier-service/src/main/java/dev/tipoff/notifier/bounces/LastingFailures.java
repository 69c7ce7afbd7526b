package dev.tipoff.notifier.bounces;

import dev.tipoff.delivery.channel.mail.MailSettings;
import dev.tipoff.notifier.bounces.SentMailFinder.SentMail;
import dev.tipoff.store.history.History;
import dev.tipoff.store.suppressions.BounceLog;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says when a mailbox's temporary failures have lasted. Nothing reports a mail that arrived, so the history stands in for that. */
@Singleton
class LastingFailures {
    private static final int FEWEST_MAILS = 3;

    /** Below all of them, since some reports are still on their way, or cannot be tied. */
    private static final double SHARE_OF_MAILS = 0.8;

    private final BounceLog log;
    private final History history;
    private final Duration span;

    LastingFailures(BounceLog log, History history, MailSettings settings) {
        this.log = log;
        this.history = history;
        this.span = settings.bounces().suppressAfter();
    }

    /** @param latest is in the log already */
    Uni<Boolean> upTo(SentMail latest) {
        if (latest.deliveries().isEmpty()) {
            return Uni.createFrom().item(false);
        }
        String subscriberId = latest.deliveries().get(0).subject().subscriberId();
        return log.sendTimes(latest.emailHash(), BounceVerdict.MAILBOX_FAILING.name())
                .chain(all -> {
                    List<Instant> failed = run(all, latest.sentAt());
                    return failed.isEmpty()
                            ? Uni.createFrom().item(false)
                            : history.mailsSent(subscriberId, failed.get(failed.size() - 1), latest.sentAt())
                                    .map(sent -> sent.stream()
                                            .map(History.Delivery::at)
                                            .distinct()
                                            .count())
                                    .map(sent -> failed.size() >= SHARE_OF_MAILS * sent);
                });
    }

    /** The fewest failures up to this one that are enough, and span long enough. Newest first, and none where there are too few. */
    private List<Instant> run(List<Instant> all, Instant last) {
        List<Instant> earlier = all.stream()
                .filter(at -> !at.isAfter(last))
                .sorted(Comparator.reverseOrder())
                .toList();
        Optional<Instant> first = earlier.stream()
                .skip(FEWEST_MAILS - 1)
                .filter(at -> !at.plus(span).isAfter(last))
                .findFirst();
        return first.map(start ->
                        earlier.stream().filter(at -> !at.isBefore(start)).toList())
                .orElse(List.of());
    }
}

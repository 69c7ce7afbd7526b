package dev.tipoff.delivery.immediate;

import dev.tipoff.delivery.channel.Channels;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.store.limits.RecentMails;
import dev.tipoff.store.limits.RecentMails.Admitted;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Allows a subscriber so many immediate mails in any hour. It relies on one subscriber's matches coming one at a time. */
@Singleton
class BurstLimit {
    private final RecentMails recentMails;
    private final Channels channels;
    private final Clock clock;
    private final int limit;

    BurstLimit(RecentMails recentMails, Channels channels, Clock clock, ImmediateSettings settings) {
        this.recentMails = recentMails;
        this.channels = channels;
        this.clock = clock;
        this.limit = settings.maxPerHour();
    }

    /** Counts the match if there is room for it. Asked again about the same match, it gives the same yes. */
    Uni<Boolean> admits(Match match) {
        if (limit <= 0 || !channels.of(match.destination()).hasBurstLimit()) {
            return Uni.createFrom().item(true);
        }
        Admitted next = new Admitted(LedgerEntry.of(match.articleId()), clock.instant());
        return recentMails
                .of(match.subscriberId())
                .chain(recent -> hasRoom(recent, next)
                        ? recentMails.add(match.subscriberId(), next).replaceWith(true)
                        : Uni.createFrom().item(false));
    }

    private boolean hasRoom(List<Admitted> recent, Admitted next) {
        Instant hourAgo = next.at().minus(Duration.ofHours(1));
        return recent.stream()
                        .filter(mail ->
                                mail.at().isAfter(hourAgo) && !mail.entry().equals(next.entry()))
                        .count()
                < limit;
    }
}

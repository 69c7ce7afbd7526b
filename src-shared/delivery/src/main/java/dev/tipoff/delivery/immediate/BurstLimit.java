package dev.tipoff.delivery.immediate;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.delivery.channel.Channels;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.store.limits.RecentMails;
import dev.tipoff.store.limits.RecentMails.Admitted;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;

/** Allows a subscriber so many immediate mails in any hour. It relies on one subscriber's matches coming one at a time. */
@Singleton
// The classes of a Caffeine cache with a size and expiry after writing.
@RegisterForReflection(
        classNames = {"com.github.benmanes.caffeine.cache.SSMSW", "com.github.benmanes.caffeine.cache.PSWMS"})
public class BurstLimit {
    /** A reader with fewer recent mails is read each time, which costs little. So is one with less room left. */
    private static final int MANY = 20;

    private static final int READERS_REMEMBERED = 10_000;

    private final RecentMails recentMails;
    private final Channels channels;
    private final Clock clock;
    private final int limit;

    /** Under a high limit, how many more mails a busy reader gets before the next read. Half of the room is left to other instances. */
    private final Cache<String, AtomicInteger> spare = Caffeine.newBuilder()
            .maximumSize(READERS_REMEMBERED)
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .build();

    BurstLimit(RecentMails recentMails, Channels channels, Clock clock, ImmediateSettings settings) {
        this.recentMails = recentMails;
        this.channels = channels;
        this.clock = clock;
        this.limit = settings.maxPerHour();
    }

    public boolean appliesTo(DeliveryTask task) {
        return limit > 0
                && task instanceof Match
                && channels.of(task.destination()).hasBurstLimit();
    }

    /** For a mail that was tried and is to be tried again. One that is sent is counted with its record. */
    public Uni<Void> count(Claim claim) {
        return recentMails.add(claim.subscriberId(), new Admitted(claim.owner(), clock.instant()));
    }

    Uni<Boolean> admits(Match match) {
        AtomicInteger known = spare.getIfPresent(match.subscriberId());
        if (!appliesTo(match) || (known != null && known.getAndDecrement() > 0)) {
            return Uni.createFrom().item(true);
        }
        LedgerEntry entry = LedgerEntry.of(match.articleId());
        Instant hourAgo = clock.instant().minus(Duration.ofHours(1));
        return recentMails.of(match.subscriberId()).map(recent -> {
            long room = limit
                    - recent.stream()
                            .filter(mail ->
                                    mail.at().isAfter(hourAgo) && !mail.entry().equals(entry))
                            .count();
            if (recent.size() >= MANY && room >= MANY) {
                spare.put(match.subscriberId(), new AtomicInteger((int) (room / 2)));
            }
            return room > 0;
        });
    }
}

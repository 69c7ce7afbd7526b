package dev.tipoff.percolator.feeds;

import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.feeds.FeedIndex;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.FeedState;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets one instance poll a feed in each interval: the one whose conditional write of the feed's entry goes through. */
@Singleton
class PollClaims {

    /** Beyond the fetch, for parsing and publishing. */
    private static final Duration LEASE_MARGIN = Duration.ofMinutes(1);

    private static final Duration AFTER_CONFLICT = Duration.ofSeconds(1);

    private final FeedIndex index;
    private final Poll poll;
    private final Duration lease;
    private final Clock clock;

    PollClaims(FeedIndex index, Poll poll, FeedSettings settings, Clock clock) {
        this.index = index;
        this.poll = poll;
        this.lease = settings.timeout().plus(LEASE_MARGIN);
        this.clock = clock;
    }

    /** Polls the feed if it is due and no other instance does. Gives the time at which to look again. */
    Uni<Instant> take(FeedSource source) {
        return index.find(source.name()).chain(found -> {
            Instant now = clock.instant();
            Optional<Instant> later = found.flatMap(stored -> notBefore(stored.value(), source.interval(), lease, now));
            if (later.isPresent()) {
                return Uni.createFrom().item(later.get());
            }
            FeedIndex.Entry claim = claim(source, found.map(Stored::value).orElse(null), now);
            return index.write(claim, found.map(Stored::revision).orElse(null))
                    // The write that came first may have been no claim.
                    .chain(won -> won
                            ? poll.run(source, claim).chain(this::release).replaceWith(now.plus(source.interval()))
                            : Uni.createFrom().item(now.plus(AFTER_CONFLICT)));
        });
    }

    /** Nothing where the feed is due. */
    static Optional<Instant> notBefore(FeedIndex.Entry entry, Duration interval, Duration lease, Instant now) {
        Instant lastPoll = entry.state().lastPoll();
        if (lastPoll.isAfter(now.plus(lease))) {
            // The clock has been set back.
            return Optional.empty();
        }
        Instant due = lastPoll.plus(interval);
        Instant claimedUntil = entry.claimedUntil();
        if (due.isAfter(now)) {
            return Optional.of(due);
        }
        return claimedUntil != null && claimedUntil.isAfter(now)
                ? Optional.of(Collections.min(List.of(claimedUntil, now.plus(interval))))
                : Optional.empty();
    }

    private FeedIndex.Entry claim(FeedSource source, FeedIndex.@Nullable Entry known, Instant now) {
        FeedState before = known == null ? new FeedState(source.name(), "", now, null, null, 0, 0) : known.state();
        return new FeedIndex.Entry(
                new FeedState(
                        source.name(),
                        source.origin(),
                        now,
                        before.lastSuccess(),
                        before.lastError(),
                        before.items(),
                        before.skipped()),
                known == null ? FeedSnapshot.NONE : known.memory(),
                now.plus(lease));
    }

    /** Unless the lease has run out and another instance has begun a later poll. */
    private Uni<Void> release(FeedIndex.Entry next) {
        FeedState state = next.state();
        return RetryPolicy.STANDARD
                .repeatWhile(
                        done -> !done,
                        () -> index.find(state.name())
                                .chain(found -> found.filter(stored -> stored.value()
                                                .state()
                                                .lastPoll()
                                                .equals(state.lastPoll()))
                                        .map(stored -> index.write(next, stored.revision()))
                                        .orElseGet(() -> Uni.createFrom().item(true))))
                .replaceWithVoid();
    }
}

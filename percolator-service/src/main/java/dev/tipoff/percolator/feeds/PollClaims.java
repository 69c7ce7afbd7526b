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

    /** When to look at a feed again, and whether its last poll failed. */
    record Next(Instant at, boolean failing) {

        static Next of(Instant at, FeedIndex.Entry entry) {
            return new Next(at, entry.state().lastError() != null);
        }
    }

    /** Beyond the fetch, for parsing, publishing, and the skew between two instances' clocks. */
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

    /** Polls the feed if it is due and no other instance does. */
    Uni<Next> take(FeedSource source) {
        return index.find(source.name()).chain(found -> {
            Instant now = clock.instant();
            Optional<Instant> later = found.flatMap(stored -> notBefore(stored.value(), source, lease, now));
            if (later.isPresent()) {
                return Uni.createFrom()
                        .item(Next.of(later.get(), found.orElseThrow().value()));
            }
            FeedIndex.Entry claim = claim(source, found.map(Stored::value).orElse(null), now);
            return index.write(claim, found.map(Stored::revision).orElse(null))
                    // The write that came first may have been no claim.
                    .chain(won -> won
                            ? poll.run(source, claim)
                                    .call(this::release)
                                    .map(done -> Next.of(now.plus(source.interval()), done))
                            : Uni.createFrom().item(Next.of(now.plus(AFTER_CONFLICT), claim)));
        });
    }

    /** Nothing where the feed is due. One that was changed through the API is due at once. */
    static Optional<Instant> notBefore(FeedIndex.Entry entry, FeedSource source, Duration lease, Instant now) {
        FeedState state = entry.state();
        if (state.lastPoll().isAfter(now.plus(lease))) {
            // The clock has been set back.
            return Optional.empty();
        }
        Instant retryAt = state.retryAt();
        if (retryAt != null && retryAt.isAfter(now) && isAtSameServer(state, source)) {
            return Optional.of(retryAt);
        }
        boolean changed = source.isFromApi() && !source.polledAs().equals(state.polledAs());
        Instant due = state.lastPoll().plus(source.interval());
        if (due.isAfter(now) && !changed) {
            return Optional.of(due);
        }
        Instant claimedUntil = entry.claimedUntil();
        return claimedUntil != null && claimedUntil.isAfter(now)
                ? Optional.of(
                        Collections.min(List.of(claimedUntil, now.plus(changed ? AFTER_CONFLICT : source.interval()))))
                : Optional.empty();
    }

    private static boolean isAtSameServer(FeedState state, FeedSource source) {
        return state.origin().equals(source.url().origin());
    }

    private FeedIndex.Entry claim(FeedSource source, FeedIndex.@Nullable Entry known, Instant now) {
        FeedState before = known != null && isAtSameServer(known.state(), source)
                ? known.state()
                : new FeedState(source.name(), "", null, now, null, null, null, 0, 0);
        return new FeedIndex.Entry(
                new FeedState(
                        source.name(),
                        source.url().origin(),
                        source.polledAs(),
                        now,
                        before.lastSuccess(),
                        before.lastError(),
                        null,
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

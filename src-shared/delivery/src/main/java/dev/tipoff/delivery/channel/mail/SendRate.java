package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.limits.SharedRate;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Optional;

/** {@code tipoff.mail.max-per-second}, of which digests get only a share, so that they never hold up breaking news. */
@Singleton
public class SendRate {

    private final Optional<SharedRate> all;
    private final Optional<SharedRate> digests;

    SendRate(MailSettings settings, Cassandra cassandra, Clock clock) {
        if (settings.digestShare() <= 0 || settings.digestShare() > 1) {
            throw new BadInput("tipoff.mail.digest-share must be above 0 and at most 1.");
        }
        Optional<Double> rate = Optional.of(settings.maxPerSecond()).filter(perSecond -> perSecond > 0);
        this.all = rate.map(perSecond -> new SharedRate(cassandra, clock, "all", perSecond));
        this.digests =
                rate.map(perSecond -> new SharedRate(cassandra, clock, "digests", perSecond * settings.digestShare()));
    }

    /** A digest waits for this first, without a send slot. */
    public Uni<Void> digestTurn() {
        return digests.map(SharedRate::turn).orElse(Uni.createFrom().voidItem());
    }

    public Uni<Void> turn() {
        return all.map(SharedRate::turn).orElse(Uni.createFrom().voidItem());
    }
}

package dev.tipoff.store.ledger;

import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.limits.RecentMails;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Records a send in the ledger, the history and the burst limit's table. They share a partition key, so that is one write.
 *
 * <p>It needs no consensus: "sent" only ever becomes true, and nobody else writes the claim during its lease. A write that
 * ends later could be undone by a successor who releases the claim just then, so it is made again with a condition.
 */
@Singleton
public class SentMails {
    private final Cassandra cassandra;
    private final Ledger ledger;
    private final History history;
    private final Clock clock;

    SentMails(Cassandra cassandra, Ledger ledger, History history, Clock clock) {
        this.cassandra = cassandra;
        this.ledger = ledger;
        this.history = history;
        this.clock = clock;
    }

    /** @param limited whether it counts towards the burst limit */
    public Uni<Void> record(Claim claim, OutcomeSubject subject, Instant at, boolean limited) {
        List<Call> sent = ledger.sentRows(claim, at, false);
        List<Call> others = new ArrayList<>(history.rows(at, Outcome.SENT, subject, ""));
        if (limited) {
            others.add(RecentMails.row(claim.subscriberId(), new RecentMails.Admitted(claim.owner(), at)));
        }
        // Cassandra refuses a batch of over 50 KB that spans partitions.
        Uni<Void> written = claim.inShard()
                ? cassandra.writeTogether(sent).chain(() -> cassandra.writeTogether(others))
                : cassandra.writeTogether(
                        Stream.concat(sent.stream(), others.stream()).toList());
        return written.chain(() -> claim.isLeased(clock.instant())
                ? Uni.createFrom().voidItem()
                : cassandra.writeTogether(ledger.sentRows(claim, at, true)));
    }
}

package dev.tipoff.store.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that an article is sent to a destination by one attempt at a time, and by none once it has been sent. A
 * digest's row and those of its articles change together, in one conditional batch. Every operation can be repeated.
 */
@Singleton
public class Ledger {

    private static final Logger LOG = Logger.getLogger(Ledger.class);
    private static final int ENTRIES_A_READ = 200;

    private final Cassandra cassandra;
    private final BatchedLookup rows;
    private final int ttl;

    Ledger(Cassandra cassandra, LedgerSettings settings) {
        this.cassandra = cassandra;
        this.rows = new BatchedLookup(cassandra, "ledger.get-one");
        this.ttl = Math.toIntExact(settings.retention().toSeconds());
        if (settings.retention().compareTo(TopicSchema.LONGEST_RETENTION) <= 0) {
            LOG.warnf(
                    "tipoff.ledger.retention is not above the %d days for which a topic keeps records. A replay can repeat mail.",
                    TopicSchema.LONGEST_RETENTION.toDays());
        }
    }

    /** The readers of one article, or of one window, share a request. */
    public Uni<Optional<Claim>> read(String subscriberId, Destination destination, LedgerEntry entry) {
        return rows.row(subscriberId, destination.key(), entry.key())
                .map(found -> found.map(row -> claim(subscriberId, destination, row)));
    }

    /** The claims on those of the entries that have one. */
    public Uni<Map<LedgerEntry, Claim>> read(
            String subscriberId, Destination destination, Collection<LedgerEntry> entries) {
        return Each.slice(
                        entries,
                        ENTRIES_A_READ,
                        slice -> cassandra.list(
                                Call.of(
                                        "ledger.get",
                                        subscriberId,
                                        destination.key(),
                                        slice.stream().map(LedgerEntry::key).toList()),
                                row -> Map.entry(
                                        new LedgerEntry(requireNonNull(row.getString("entry"))),
                                        claim(subscriberId, destination, row))))
                .map(claims -> claims.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /**
     * @param lapsed an earlier attempt's claim on the same mail, whose lease is over. It listed all that this one does
     * @return false if another attempt holds any of the rows, in which case nothing was written
     */
    public Uni<Boolean> claim(Claim claim, @Nullable Claim lapsed) {
        List<Call> calls = new ArrayList<>();
        if (lapsed == null) {
            calls.add(insert(claim, claim.owner()));
            claim.listed().forEach(entry -> calls.add(insert(claim, entry)));
        } else {
            calls.add(update("ledger.update-if-held", claim, claim.owner(), lapsed.attempt()));
            calls.addAll(updatesAlong(claim));
            lapsed.listed().stream()
                    .filter(Predicate.not(Set.copyOf(claim.listed())::contains))
                    .forEach(entry -> calls.add(deleteAlong(claim, entry)));
        }
        // An earlier try that timed out may have applied, so a row with our attempt is ours.
        return cassandra
                .runTogether(calls)
                .map(result -> result.wasApplied()
                        || Cassandra.rows(result)
                                .anyMatch(row -> row.getColumnDefinitions().contains("attempt")
                                        && claim.attempt().equals(row.getUuid("attempt"))));
    }

    /** The relay has the mail. That stays true even if the lease ran out meanwhile, so it is recorded regardless. */
    public Uni<Void> markSent(Claim claim, Instant now) {
        Claim sent = claim.at(now, true);
        List<Call> calls = new ArrayList<>(List.of(update("ledger.update-if-unsent", sent, sent.owner())));
        calls.addAll(updatesAlong(sent));
        return cassandra.runTogether(calls).replaceWithVoid();
    }

    /** Keeps the rows for this mail, and lets its next attempt begin at once. */
    public Uni<Void> endLease(Claim claim) {
        return cassandra.write(
                update("ledger.update-if-held", claim.at(Instant.EPOCH, false), claim.owner(), claim.attempt()));
    }

    /** This mail will not be sent, so another may list its articles. */
    public Uni<Void> release(Claim claim) {
        List<Call> calls = new ArrayList<>(List.of(Call.of(
                "ledger.delete-if-held",
                claim.subscriberId(),
                claim.destination().key(),
                claim.owner().key(),
                claim.attempt())));
        claim.listed().forEach(entry -> calls.add(deleteAlong(claim, entry)));
        return cassandra.runTogether(calls).replaceWithVoid();
    }

    private Call insert(Claim claim, LedgerEntry entry) {
        return Call.of(
                "ledger.claim",
                claim.subscriberId(),
                claim.destination().key(),
                entry.key(),
                claim.owner().key(),
                claim.attempt(),
                claim.sent(),
                claim.at(),
                plan(claim, entry),
                ttl);
    }

    /** Each update writes the whole row, so that all of its cells expire together. */
    private Call update(String name, Claim claim, LedgerEntry entry, UUID... holder) {
        Stream<?> row = Stream.of(
                ttl,
                claim.owner().key(),
                claim.attempt(),
                claim.sent(),
                claim.at(),
                plan(claim, entry),
                claim.subscriberId(),
                claim.destination().key(),
                entry.key());
        return new Call(name, Stream.concat(row, Stream.of(holder)).toList());
    }

    private List<Call> updatesAlong(Claim claim) {
        return claim.listed().stream()
                .map(entry -> update("ledger.update-along", claim, entry))
                .toList();
    }

    private static Call deleteAlong(Claim claim, LedgerEntry entry) {
        return Call.of(
                "ledger.delete-along", claim.subscriberId(), claim.destination().key(), entry.key());
    }

    private static String plan(Claim claim, LedgerEntry entry) {
        return claim.plan() != null && entry.equals(claim.owner())
                ? new String(RecordJson.write(claim.plan()), UTF_8)
                : "";
    }

    private static Claim claim(String subscriberId, Destination destination, Row row) {
        String plan = requireNonNull(row.getString("plan"));
        return new Claim(
                subscriberId,
                destination,
                new LedgerEntry(requireNonNull(row.getString("owner"))),
                requireNonNull(row.getUuid("attempt")),
                row.getBoolean("sent"),
                requireNonNull(row.getInstant("at")),
                plan.isEmpty() ? null : RecordJson.read(plan.getBytes(UTF_8), DigestPlan.class));
    }
}

package dev.tipoff.store.subscribers;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The addresses that were asked to confirm an alert. None becomes a subscriber's until its owner agrees. */
public class PendingAddresses {

    /**
     * @param name like the schedule and the options, what the alert becomes when it is confirmed. Where one is absent, it keeps its own
     * @param locale becomes the subscriber's
     * @param how where it was asked for, in the words of the consent history
     */
    public record Pending(
            String subscriberId,
            String alertId,
            EmailAddress address,
            Instant askedAt,
            @Nullable String name,
            @Nullable Schedule schedule,
            @Nullable AlertOptions options,
            @Nullable LanguageTag locale,
            String how) {
        public Alert applyTo(Alert alert) {
            return alert.changed(name, schedule, options);
        }
    }

    public static final String ON_SUBSCRIBE_PAGE = "on the subscribe page";

    private final Cassandra cassandra;
    private final Clock clock;
    private final Duration lifetime;

    public PendingAddresses(Cassandra cassandra, Clock clock, Duration lifetime) {
        this.cassandra = cassandra;
        this.clock = clock;
        this.lifetime = lifetime;
    }

    /** The first of a subscriber's that has not expired and passes the test. */
    public Uni<Optional<Pending>> find(String subscriberId, Predicate<Pending> wanted) {
        return of(subscriberId).map(all -> all.stream().filter(wanted).findFirst());
    }

    public Uni<List<Pending>> of(String subscriberId) {
        return unexpired(Call.of("pending-addresses.get", subscriberId));
    }

    /** Whoever's they are, and in any letter case. It asks every node, so it is not for the data path. */
    public Uni<List<Pending>> withAddress(EmailAddress address, int limit) {
        return unexpired(Call.of(
                "pending-addresses.with-mailbox", AddressHash.of(address).mark(), limit));
    }

    public Instant expiry(Pending pending) {
        return pending.askedAt().plus(lifetime);
    }

    public Duration lifetime() {
        return lifetime;
    }

    public Uni<Void> put(Pending asked) {
        return cassandra.write(new Call(
                "pending-addresses.put",
                Arrays.asList(
                        asked.subscriberId(),
                        asked.alertId(),
                        AddressHash.of(asked.address()).mark(),
                        asked.address().value(),
                        asked.askedAt(),
                        asked.name(),
                        asked.schedule() == null ? null : asked.schedule().code(),
                        asked.options() == null
                                ? null
                                : requireNonNullElse(asked.options().stored(), "{}"),
                        asked.locale() == null ? null : asked.locale().value(),
                        asked.how(),
                        Math.toIntExact(lifetime.toSeconds()))));
    }

    public Uni<Void> delete(String subscriberId, String alertId, AddressHash mailbox) {
        return cassandra.write(Call.of("pending-addresses.delete", subscriberId, alertId, mailbox.mark()));
    }

    private Uni<List<Pending>> unexpired(Call call) {
        return cassandra
                .list(
                        call,
                        row -> new Pending(
                                requireNonNull(row.getString("subscriber_id")),
                                requireNonNull(row.getString("alert_id")),
                                new EmailAddress(requireNonNull(row.getString("email"))),
                                requireNonNull(row.getInstant("asked_at")),
                                row.getString("name"),
                                row.isNull("schedule")
                                        ? null
                                        : Schedule.fromCode(requireNonNull(row.getString("schedule"))),
                                row.isNull("options") ? null : AlertOptions.ofStored(row.getString("options")),
                                Subscribers.locale(row),
                                requireNonNullElse(row.getString("how"), ON_SUBSCRIBE_PAGE)))
                .map(all -> all.stream()
                        .filter(pending -> expiry(pending).isAfter(clock.instant()))
                        .toList());
    }
}

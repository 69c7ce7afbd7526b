package dev.tipoff.store.hold;

import static java.util.Objects.requireNonNull;

import dev.tipoff.store.cassandra.Cassandra;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;

/** One row in Cassandra. While it exists, no process of the install sends anything. */
@Singleton
public class Hold {
    /** @param reason the operator's words, which may be none */
    public record State(Instant since, String reason) {}

    private final Cassandra cassandra;
    private final Clock clock;

    Hold(Cassandra cassandra, Clock clock) {
        this.cassandra = cassandra;
        this.clock = clock;
    }

    public Uni<Optional<State>> state() {
        return cassandra.first(
                Cassandra.Call.of("hold.get"),
                row -> new State(requireNonNull(row.getInstant("since")), requireNonNull(row.getString("reason"))));
    }

    /** A hold that is on already keeps its start, and its reason unless a new one is given. */
    public Uni<State> put(Optional<String> reason) {
        return state().map(before -> new State(
                        before.map(State::since).orElseGet(clock::instant),
                        reason.or(() -> before.map(State::reason)).orElse("")))
                .call(state -> cassandra.write(Cassandra.Call.of("hold.put", state.since(), state.reason())));
    }

    public Uni<Void> lift() {
        return cassandra.write(Cassandra.Call.of("hold.delete"));
    }
}

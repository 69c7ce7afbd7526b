package dev.tipoff.store.relay;

import static java.util.Objects.requireNonNull;

import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** What each program last found wrong with the relay. A problem that is not met again is forgotten after five minutes. */
@Singleton
public class RelayProblems {
    public record RelayProblem(String program, SmtpStep step, String description) {}

    private final Cassandra cassandra;

    RelayProblems(Cassandra cassandra) {
        this.cassandra = cassandra;
    }

    public Uni<List<RelayProblem>> all() {
        return cassandra.list(
                Call.of("relay-problems.get"),
                row -> new RelayProblem(
                        requireNonNull(row.getString("program")),
                        SmtpStep.valueOf(requireNonNull(row.getString("step"))),
                        requireNonNull(row.getString("description"))));
    }

    public Uni<Void> put(RelayProblem problem) {
        return cassandra.write(
                Call.of("relay-problems.put", problem.program(), problem.step().name(), problem.description()));
    }

    public Uni<Void> remove(RelayProblem problem) {
        return cassandra.write(Call.of("relay-problems.delete", problem.program()));
    }
}

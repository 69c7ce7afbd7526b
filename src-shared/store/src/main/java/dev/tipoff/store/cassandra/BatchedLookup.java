package dev.tipoff.store.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.flow.Coalescer;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads rows by their partition key. Those who ask at the same time share a request. */
public final class BatchedLookup {
    /** @param within the statement's further values. Only questions that agree in them share a call */
    private record Question(String key, List<String> within) {}

    /** Hosted services refuse a longer IN. */
    public static final int KEYS_A_REQUEST = 20;

    private static final int REQUESTS_AT_ONCE = 4;

    /** Even at three bytes a character, this fits the 64 KB of a key. */
    private static final int LONGEST_KEY = 20_000;

    private final Coalescer<Question, List<Row>> questions;

    /** @param statement takes the list of keys last, and selects the key's column first */
    public BatchedLookup(Cassandra cassandra, String statement) {
        this.questions = new Coalescer<>(
                REQUESTS_AT_ONCE,
                KEYS_A_REQUEST,
                question -> String.join("\n", question.within()),
                batch -> answer(cassandra, statement, batch));
    }

    public Uni<Optional<Row>> row(String key, String... within) {
        return rows(key, within).map(rows -> rows.isEmpty() ? Optional.empty() : Optional.of(rows.get(0)));
    }

    /** A key that Cassandra would refuse has none, and is kept from failing the others. */
    public Uni<List<Row>> rows(String key, String... within) {
        return key.isEmpty() || key.length() > LONGEST_KEY
                ? Uni.createFrom().item(List.of())
                : questions.ask(new Question(key, List.of(within)));
    }

    private static Uni<List<List<Row>>> answer(Cassandra cassandra, String statement, List<Question> batch) {
        List<String> keys = batch.stream().map(Question::key).distinct().toList();
        List<?> values =
                Stream.concat(batch.get(0).within().stream(), Stream.of(keys)).toList();
        return cassandra.allAtOnce(new Cassandra.Call(statement, values)).map(rows -> {
            Map<String, List<Row>> byKey =
                    rows.stream().collect(Collectors.groupingBy(row -> requireNonNull(row.getString(0))));
            return batch.stream()
                    .map(question -> byKey.getOrDefault(question.key(), List.of()))
                    .toList();
        });
    }
}

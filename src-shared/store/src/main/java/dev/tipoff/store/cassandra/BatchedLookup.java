package dev.tipoff.store.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.flow.Coalescer;
import io.smallrye.mutiny.Uni;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one row by its partition key. Those who ask at the same time share a request. */
public final class BatchedLookup {
    /** @param within the statement's further values. Only questions that agree in them share a call */
    private record Question(String key, List<String> within) {}

    private static final int REQUESTS_AT_ONCE = 2;

    /** Hosted services refuse a longer IN. */
    private static final int KEYS_A_REQUEST = 20;

    /** Even at three bytes a character, this fits the 64 KB of a key. */
    private static final int LONGEST_KEY = 20_000;

    private final Coalescer<Question, Optional<Row>> questions;

    /** @param statement takes the list of keys first, and selects the key's column first */
    public BatchedLookup(Cassandra cassandra, String statement) {
        this.questions = new Coalescer<>(
                REQUESTS_AT_ONCE,
                KEYS_A_REQUEST,
                question -> String.join("\n", question.within()),
                batch -> answer(cassandra, statement, batch));
    }

    /** A key that Cassandra would refuse has no row, and is kept from failing the others. */
    public Uni<Optional<Row>> row(String key, String... within) {
        return key.isEmpty() || key.length() > LONGEST_KEY
                ? Uni.createFrom().item(Optional.empty())
                : questions.ask(new Question(key, List.of(within)));
    }

    private static Uni<List<Optional<Row>>> answer(Cassandra cassandra, String statement, List<Question> batch) {
        List<String> keys = batch.stream().map(Question::key).distinct().toList();
        List<?> values =
                Stream.concat(Stream.of(keys), batch.get(0).within().stream()).toList();
        return cassandra.list(new Cassandra.Call(statement, values), row -> row).map(rows -> {
            Map<String, Row> byKey = new HashMap<>();
            rows.forEach(row -> byKey.put(requireNonNull(row.getString(0)), row));
            return batch.stream()
                    .map(question -> Optional.ofNullable(byKey.get(question.key())))
                    .toList();
        });
    }
}

package dev.tipoff.store.subscribers;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Paging;
import dev.tipoff.store.cassandra.Cassandra;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.function.Function;

/** Goes through the subscribers of a table, with the statements {@code TABLE.first} and {@code TABLE.after}. */
final class TableScan {
    private TableScan() {}

    static Uni<Void> ids(Cassandra cassandra, String table, Function<List<String>, Uni<Void>> step) {
        return Paging.each(
                last -> cassandra.list(
                        last == null ? Cassandra.Call.of(table + ".first") : Cassandra.Call.of(table + ".after", last),
                        row -> requireNonNull(row.getString(0))),
                id -> id,
                step);
    }
}

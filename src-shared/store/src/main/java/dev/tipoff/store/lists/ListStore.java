package dev.tipoff.store.lists;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.match.ListSource;
import dev.tipoff.core.query.NamedList;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps each list whole in one row, so the last of two writes stands. */
@Singleton
public class ListStore implements ListSource {
    private static final int AT_ONCE = 16;

    private final Cassandra cassandra;

    ListStore(Cassandra cassandra) {
        this.cassandra = cassandra;
    }

    @Override
    public Uni<List<NamedList.Summary>> summaries() {
        return cassandra.all(Call.of("lists.summaries"), ListStore::summary);
    }

    /** Of those that exist, by name. */
    public Uni<Map<String, NamedList.Summary>> summaries(Set<String> names) {
        return Each.map(names, AT_ONCE, name -> cassandra.first(Call.of("lists.summary", name), ListStore::summary))
                .map(found -> found.stream()
                        .flatMap(Optional::stream)
                        .collect(Collectors.toMap(NamedList.Summary::name, list -> list)));
    }

    @Override
    public Uni<Optional<NamedList>> get(String name) {
        return cassandra.first(
                Call.of("lists.get", name),
                row -> new NamedList(
                        name, row.getBoolean("public"), requireNonNull(row.getList("items", String.class))));
    }

    public Uni<Void> put(NamedList list) {
        NamedList.Summary summary = list.summary();
        return cassandra.write(
                Call.of("lists.put", list.name(), list.isPublic(), summary.size(), summary.revision(), list.entries()));
    }

    public Uni<Void> delete(String name) {
        return cassandra.write(Call.of("lists.delete", name));
    }

    private static NamedList.Summary summary(Row row) {
        return new NamedList.Summary(
                requireNonNull(row.getString("name")),
                row.getBoolean("public"),
                row.getInt("size"),
                requireNonNull(row.getString("revision")));
    }
}

package dev.tipoff.search;

import dev.tipoff.core.match.ListSource;
import dev.tipoff.core.query.NamedList;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** What the tests make their list index from. */
final class StoredLists implements ListSource {
    private final Map<String, NamedList> byName = new ConcurrentHashMap<>();

    void put(NamedList list) {
        byName.put(list.name(), list);
    }

    void remove(String name) {
        byName.remove(name);
    }

    @Override
    public Uni<List<NamedList.Summary>> summaries() {
        return Uni.createFrom()
                .item(() -> byName.values().stream().map(NamedList::summary).toList());
    }

    @Override
    public Uni<Optional<NamedList>> get(String name) {
        return Uni.createFrom().item(() -> Optional.ofNullable(byName.get(name)));
    }
}

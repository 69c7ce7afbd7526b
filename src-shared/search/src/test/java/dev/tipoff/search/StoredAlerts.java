package dev.tipoff.search;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertSource;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the tests make their alert index from. */
final class StoredAlerts implements AlertSource {

    private final NavigableMap<String, Alert> byId = new ConcurrentSkipListMap<>();
    private final Queue<Supplier<Uni<?>>> afterRead = new ConcurrentLinkedQueue<>();

    /** Gives their ids. */
    List<String> put(List<Alert> alerts) {
        alerts.forEach(alert -> byId.put(alert.id(), alert));
        return alerts.stream().map(Alert::id).toList();
    }

    List<String> remove(Alert alert) {
        byId.remove(alert.id());
        return List.of(alert.id());
    }

    /** The work is done before that reader has its answer. */
    void afterNextRead(Supplier<Uni<?>> work) {
        afterRead.add(work);
    }

    @Override
    public Uni<List<Alert>> get(Collection<String> ids) {
        Uni<List<Alert>> read = Uni.createFrom()
                .item(ids.stream().map(byId::get).filter(Objects::nonNull).toList());
        Supplier<Uni<?>> work = afterRead.poll();
        return work == null ? read : read.call(work);
    }

    @Override
    public Uni<List<Alert>> page(@Nullable String afterId) {
        return Uni.createFrom()
                .item(byId.tailMap(requireNonNullElse(afterId, ""), false).values().stream()
                        .limit(50)
                        .toList());
    }
}

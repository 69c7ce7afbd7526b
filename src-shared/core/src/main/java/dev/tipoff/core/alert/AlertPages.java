package dev.tipoff.core.alert;

import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads all alerts, with one page in memory at a time. */
public final class AlertPages {

    private AlertPages() {}

    /** @param after gives the page that follows an id, or the first, and an empty one at the end */
    public static Uni<Void> each(
            Function<@Nullable String, Uni<List<Alert>>> after, Function<List<Alert>, Uni<Void>> step) {
        AtomicReference<@Nullable String> last = new AtomicReference<>();
        return Uni.createFrom()
                .deferred(() -> after.apply(last.get())
                        .call(page -> page.isEmpty()
                                ? Uni.createFrom().voidItem()
                                : step.apply(page)
                                        .invoke(() -> last.set(
                                                page.get(page.size() - 1).id()))))
                .repeat()
                .until(List::isEmpty)
                .onItem()
                .ignoreAsUni();
    }
}

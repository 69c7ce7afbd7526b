package dev.tipoff.core.flow;

import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a long list, with one page in memory at a time. */
public final class Paging {
    private Paging() {}

    /** @param after gives the page that follows an id, or the first, and an empty one at the end */
    public static <T> Uni<Void> each(
            Function<@Nullable String, Uni<List<T>>> after, Function<T, String> id, Function<List<T>, Uni<Void>> step) {
        AtomicReference<@Nullable String> last = new AtomicReference<>();
        return Uni.createFrom()
                .deferred(() -> after.apply(last.get())
                        .call(page -> page.isEmpty()
                                ? Uni.createFrom().voidItem()
                                : step.apply(page).invoke(() -> last.set(id.apply(page.get(page.size() - 1))))))
                .repeat()
                .until(List::isEmpty)
                .onItem()
                .ignoreAsUni();
    }
}

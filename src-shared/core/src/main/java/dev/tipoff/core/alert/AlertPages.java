package dev.tipoff.core.alert;

import dev.tipoff.core.flow.Paging;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads all alerts, with one page in memory at a time. */
public final class AlertPages {

    private AlertPages() {}

    /** @param after gives the page that follows an id, or the first, and an empty one at the end */
    public static Uni<Void> each(
            Function<@Nullable String, Uni<List<Alert>>> after, Function<List<Alert>, Uni<Void>> step) {
        return Paging.each(after, Alert::id, step);
    }
}

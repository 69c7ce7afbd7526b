package dev.tipoff.core.flow;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The same step for every item of a list, with a bound on how many run at once. */
public final class Each {

    private Each() {}

    /** The steps start in the order of the items. */
    public static <T> Uni<Void> run(Collection<T> items, int atOnce, Function<T, Uni<Void>> step) {
        if (items.isEmpty()) {
            return Uni.createFrom().voidItem();
        }
        return Multi.createFrom()
                .iterable(items)
                .onItem()
                .transformToUni(step::apply)
                .merge(atOnce)
                .onItem()
                .ignoreAsUni();
    }

    /** The results are in the order of the items. */
    public static <T, R> Uni<List<R>> map(Collection<T> items, int atOnce, Function<T, Uni<R>> step) {
        if (items.isEmpty()) {
            return Uni.createFrom().item(List.of());
        }
        List<T> all = new ArrayList<>(items);
        // Mutiny's own join nests a call for each step that ends at once, and hangs when that overflows the stack.
        return Uni.createFrom().deferred(() -> {
            List<R> results = Collections.synchronizedList(new ArrayList<>(Collections.nCopies(all.size(), null)));
            return run(
                            IntStream.range(0, all.size()).boxed().toList(),
                            atOnce,
                            at -> step.apply(all.get(at))
                                    .invoke(result -> results.set(at, result))
                                    .replaceWithVoid())
                    .map(done -> new ArrayList<>(results));
        });
    }

    /** Hands the items to the step in slices of at most this size, one slice after another, and joins the results. */
    public static <T, R> Uni<List<R>> slice(Collection<T> items, int size, Function<List<T>, Uni<List<R>>> step) {
        return map(slices(items, size), 1, step)
                .map(results -> results.stream().flatMap(List::stream).toList());
    }

    public static <T> List<List<T>> slices(Collection<T> items, int size) {
        List<T> all = List.copyOf(items);
        List<List<T>> slices = new ArrayList<>();
        for (int from = 0; from < all.size(); from += size) {
            slices.add(all.subList(from, Math.min(all.size(), from + size)));
        }
        return slices;
    }
}

package dev.tipoff.notifier.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.input.BadInput;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** What a route says of many items: a bad one is named with its line and cause, and the rest go on. */
@RegisterForReflection
@Schema(name = "Bulk", description = "How many items were taken, and why the others were not")
public record BulkAnswer(int accepted, List<Rejected> rejected) {

    @RegisterForReflection
    @Schema(name = "RejectedLine")
    public record Rejected(int line, String detail) {}

    private static final int BATCH = 500;

    /** A body of millions of bad lines is the wrong file, and listing them all would take more memory than it did. */
    private static final int MOST_REJECTED = 100_000;

    /**
     * Reads the lines and stores them, one batch after another.
     *
     * @param store gives, for each item of a batch in turn, why it was refused if it was
     */
    public static <T> Uni<BulkAnswer> of(
            Items.Many many, Function<JsonNode, T> read, Function<List<T>, Uni<List<Optional<BadInput>>>> store) {
        AtomicInteger accepted = new AtomicInteger();
        List<Rejected> rejected = new ArrayList<>();
        return Multi.createFrom()
                .iterable(many.lines())
                .group()
                .intoLists()
                .of(BATCH)
                .onItem()
                .transformToUni(lines -> batch(lines, read, store, rejected).invoke(count -> accepted.addAndGet(count)))
                .concatenate()
                .invoke(() -> {
                    if (rejected.size() > MOST_REJECTED) {
                        throw new BadInput("More than " + MOST_REJECTED
                                + " lines were refused, so the rest were not read. " + accepted
                                + " were accepted. Line " + rejected.get(0).line() + ": "
                                + rejected.get(0).detail());
                    }
                })
                .onItem()
                .ignoreAsUni()
                .map(done -> new BulkAnswer(
                        accepted.get(),
                        rejected.stream()
                                .sorted(Comparator.comparingInt(Rejected::line))
                                .toList()));
    }

    /** For a store that takes every item it is given. */
    public static List<Optional<BadInput>> allAccepted(List<?> items) {
        return Collections.nCopies(items.size(), Optional.empty());
    }

    private static <T> Uni<Integer> batch(
            List<Items.Line> lines,
            Function<JsonNode, T> read,
            Function<List<T>, Uni<List<Optional<BadInput>>>> store,
            List<Rejected> rejected) {
        List<T> items = new ArrayList<>();
        List<Integer> numbers = new ArrayList<>();
        for (Items.Line line : lines) {
            try {
                items.add(read.apply(line.json().get()));
                numbers.add(line.number());
            } catch (BadInput e) {
                rejected.add(new Rejected(line.number(), String.valueOf(e.getMessage())));
            }
        }
        if (items.isEmpty()) {
            return Uni.createFrom().item(0);
        }
        return store.apply(items).map(refusals -> {
            for (int i = 0; i < refusals.size(); i++) {
                int number = numbers.get(i);
                refusals.get(i)
                        .ifPresent(refusal -> rejected.add(new Rejected(number, String.valueOf(refusal.getMessage()))));
            }
            return (int) refusals.stream().filter(Optional::isEmpty).count();
        });
    }
}

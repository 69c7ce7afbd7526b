package dev.tipoff.notifier.api.feeds;

import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.net.AddressGuard;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.search.feeds.FeedDefinitions;
import dev.tipoff.search.feeds.FeedIndex;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the feeds, decides on a change, and writes it on the condition that nobody else has written the same feed. */
@Singleton
class FeedWriter {

    record Saved(FeedDefinition feed, boolean created) {}

    private record Attempt<T>(T result, Uni<Boolean> write) {}

    private static final RetryPolicy AFTER_CONFLICT =
            RetryPolicy.times(5, new Backoff(Duration.ofMillis(50), Duration.ofSeconds(1)));

    private final FeedDefinitions definitions;
    private final FeedIndex states;
    private final AddressGuard guard;

    FeedWriter(FeedDefinitions definitions, FeedIndex states, AddressGuard guard) {
        this.definitions = definitions;
        this.states = states;
        this.guard = guard;
    }

    Uni<FeedCatalogue> read(Caller caller) {
        return read(caller, definitions.all());
    }

    /** For showing one feed. It lacks the other saved ones. */
    Uni<FeedCatalogue> readOne(Caller caller, String name) {
        return read(caller, definitions.find(name).map(found -> found.stream().toList()));
    }

    private Uni<FeedCatalogue> read(Caller caller, Uni<List<Stored<FeedDefinition>>> saved) {
        return Uni.combine()
                .all()
                .unis(saved, states.inSettings())
                .asTuple()
                // Thousands of feeds take too long for a thread that others wait for.
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(both -> new FeedCatalogue(both.getItem1(), both.getItem2(), caller));
    }

    Uni<Saved> save(Caller caller, Function<FeedCatalogue, FeedDefinition> wanted) {
        return write(caller, all -> {
            FeedDefinition feed = put(all, wanted.apply(all));
            return new Attempt<>(new Saved(feed, !all.wasStored(feed.name())), definitions.save(all.changes()));
        });
    }

    Uni<List<BulkAnswer.Outcome>> saveAll(Caller caller, List<FeedInput> inputs) {
        return write(caller, all -> {
            List<BulkAnswer.Outcome> outcomes =
                    inputs.stream().map(input -> outcome(all, input)).toList();
            return new Attempt<>(outcomes, definitions.save(all.changes()));
        });
    }

    Uni<Void> delete(Caller caller, String name) {
        return write(caller, all -> new Attempt<>(name, definitions.delete(all.existing(name))))
                .invoke(() -> caller.audit("removed the feed " + name))
                .replaceWithVoid();
    }

    private BulkAnswer.Outcome outcome(FeedCatalogue all, FeedInput input) {
        try {
            put(all, all.merged(input));
            return new BulkAnswer.Taken(List.of());
        } catch (BadInput e) {
            return new BulkAnswer.Refused(e);
        }
    }

    private FeedDefinition put(FeedCatalogue all, FeedDefinition feed) {
        guard.check(feed.url());
        all.put(feed);
        return feed;
    }

    private <T> Uni<T> write(Caller caller, Function<FeedCatalogue, Attempt<T>> decide) {
        return AFTER_CONFLICT
                .<Optional<T>>repeatWhile(
                        Optional::isEmpty,
                        () -> read(caller)
                                .map(decide)
                                .chain(attempt -> attempt.write()
                                        .map(done -> done ? Optional.of(attempt.result()) : Optional.empty())))
                .map(written -> written.orElseThrow(() -> new ProblemException(
                        Problem.Kind.CONFLICT, "Other requests keep changing the same feed. Send this one again.")));
    }
}

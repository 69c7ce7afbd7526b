package dev.tipoff.notifier.seen;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.store.seen.Retractions;
import dev.tipoff.store.seen.SeenEvent;
import dev.tipoff.store.seen.SeenSet;
import dev.tipoff.store.seen.SeenSetWriter;
import dev.tipoff.store.seen.SeenSets;
import dev.tipoff.store.subscribers.Subscribers;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** How much a subscriber has not read. */
@Singleton
public class Badge {

    @RegisterForReflection
    @JsonInclude(JsonInclude.Include.NON_NULL)
    @Schema(name = "Badge", description = "It has present in the mode presence, and else count")
    public record Answer(@Nullable Long count, @Nullable Boolean present) {}

    private final SeenSets seenSets;
    private final Retractions retractions;
    private final OpenMatches openMatches;
    private final Subscribers subscribers;
    private final Clock clock;
    private final SeenSetWriter seenWriter;

    Badge(
            SeenSets seenSets,
            Retractions retractions,
            OpenMatches openMatches,
            Subscribers subscribers,
            Clock clock,
            SeenSetWriter seenWriter) {
        this.seenWriter = seenWriter;
        this.seenSets = seenSets;
        this.retractions = retractions;
        this.openMatches = openMatches;
        this.subscribers = subscribers;
        this.clock = clock;
    }

    public Uni<Answer> of(String subscriberId, @Nullable String mode) {
        return switch (requireNonNullElse(mode, "").strip().toLowerCase(Locale.ROOT)) {
            case "", "count" -> count(subscriberId).map(count -> new Answer(count, null));
            case "presence" -> count(subscriberId).map(count -> new Answer(null, count > 0));
            case "exact" -> exact(subscriberId).map(count -> new Answer(count, null));
            default -> throw new BadInput("mode must be count, presence or exact.");
        };
    }

    /** Written at once and not through the topic, so that the next page shows it. */
    public Uni<Void> clear(String subscriberId) {
        SeenEvent allRead = new SeenEvent(SeenEvent.Kind.ALL_READ, List.of(), clock.instant());
        return subscribers
                .address(subscriberId)
                .chain(known ->
                        known.isEmpty() ? Uni.createFrom().voidItem() : seenWriter.add(subscriberId, List.of(allRead)));
    }

    private Uni<Long> count(String subscriberId) {
        return seenSets.unread(subscriberId).chain(unread -> retractions.countPublished(unread.articleIds()));
    }

    private Uni<Long> exact(String subscriberId) {
        return seenSets.unread(subscriberId)
                .chain(unread -> unread.somethingWaits()
                        ? seenSets.of(subscriberId).chain(seen -> withWaiting(subscriberId, seen))
                        : retractions.countPublished(unread.articleIds()));
    }

    private Uni<Long> withWaiting(String subscriberId, SeenSet seen) {
        return Uni.combine()
                .all()
                .unis(
                        retractions.countPublished(seen.unread().keySet()),
                        openMatches.of(subscriberId, seen, seen.cleared()))
                .with((told, waiting) -> told
                        + waiting.stream()
                                .flatMap(alert -> alert.articleIds().stream())
                                .distinct()
                                .count());
    }
}

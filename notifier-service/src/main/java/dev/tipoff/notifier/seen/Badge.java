package dev.tipoff.notifier.seen;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.store.seen.ClearedBadges;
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
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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
    private final ClearedBadges cleared;
    private final SeenArticles articles;
    private final Publications publications;

    Badge(
            SeenSets seenSets,
            Retractions retractions,
            OpenMatches openMatches,
            Subscribers subscribers,
            Clock clock,
            SeenSetWriter seenWriter,
            ClearedBadges cleared,
            SeenArticles articles,
            Publications publications) {
        this.publications = publications;
        this.articles = articles;
        this.cleared = cleared;
        this.seenWriter = seenWriter;
        this.seenSets = seenSets;
        this.retractions = retractions;
        this.openMatches = openMatches;
        this.subscribers = subscribers;
        this.clock = clock;
    }

    public Uni<Answer> of(String subscriberId, PublicationSet within, @Nullable String mode) {
        return switch (requireNonNullElse(mode, "").strip().toLowerCase(Locale.ROOT)) {
            case "", "count" -> count(subscriberId, within, false).map(count -> new Answer(count, null));
            case "presence" -> count(subscriberId, within, false).map(count -> new Answer(null, count > 0));
            case "exact" -> count(subscriberId, within, true).map(count -> new Answer(count, null));
            default -> throw new BadInput("mode must be count, presence or exact.");
        };
    }

    /** Written at once and not through the topic, so that the next page shows it. */
    public Uni<Void> clear(String subscriberId, PublicationSet within) {
        Instant now = clock.instant();
        return subscribers
                .address(subscriberId)
                .chain(known -> known.isEmpty()
                        ? Uni.createFrom().voidItem()
                        : within instanceof PublicationSet.Only only
                                ? Each.run(only.publications(), 4, each -> cleared.put(subscriberId, each, now))
                                : seenWriter.add(
                                        subscriberId, List.of(new SeenEvent(SeenEvent.Kind.ALL_READ, List.of(), now))));
    }

    private Uni<Long> count(String subscriberId, PublicationSet within, boolean exact) {
        return seenSets.unread(subscriberId).chain(unread -> {
            boolean withWaiting = exact && unread.somethingWaits();
            Uni<Map<Publication, Instant>> marks = publications.areDeclared()
                            && (withWaiting || !unread.articleIds().isEmpty())
                    ? cleared.of(subscriberId)
                    : Uni.createFrom().item(Map.of());
            return marks.chain(clearedAt ->
                    !withWaiting && (unread.articleIds().isEmpty() || (within.isAll() && clearedAt.isEmpty()))
                            ? retractions.countPublished(unread.articleIds())
                            : seenSets.of(subscriberId)
                                    .chain(seen -> Uni.combine()
                                            .all()
                                            .unis(
                                                    told(seen, within, clearedAt),
                                                    withWaiting
                                                            ? waiting(subscriberId, seen, within, clearedAt)
                                                            : Uni.createFrom().item(0L))
                                            .with(Long::sum)));
        });
    }

    private Uni<Long> told(SeenSet seen, PublicationSet within, Map<Publication, Instant> clearedAt) {
        Map<String, Instant> unread = seen.unread();
        return articles.owners(within.isAll() && clearedAt.isEmpty() ? Set.of() : unread.keySet())
                .chain(owners -> retractions.countPublished(unread.entrySet().stream()
                        .filter(mailed -> {
                            Publication owner = owners.getOrDefault(mailed.getKey(), Publication.DEFAULT);
                            return within.has(owner)
                                    && mailed.getValue().isAfter(clearedAt.getOrDefault(owner, Instant.EPOCH));
                        })
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet())));
    }

    private Uni<Long> waiting(
            String subscriberId, SeenSet seen, PublicationSet within, Map<Publication, Instant> clearedAt) {
        return openMatches
                .of(
                        subscriberId,
                        seen,
                        within,
                        publication -> Collections.max(
                                List.of(seen.cleared(), clearedAt.getOrDefault(publication, Instant.EPOCH))))
                .map(waiting -> waiting.stream()
                        .flatMap(alert -> alert.articleIds().stream())
                        .distinct()
                        .count());
    }
}

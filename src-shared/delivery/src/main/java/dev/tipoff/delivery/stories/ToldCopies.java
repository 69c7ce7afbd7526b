package dev.tipoff.delivery.stories;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.story.Story;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import dev.tipoff.store.ledger.LedgerEntry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the copies of some stories that a destination has been told, or that another message to it has claimed. */
@Singleton
public class ToldCopies {
    /** @param told one that was sent, where there is such */
    public record Copies(
            Story story, Set<String> articleIds, @Nullable Told told) {}

    public record Told(String articleId, Claim claim) {}

    private static final int STORIES_AT_ONCE = 20;

    private final CopyFinder finder;
    private final Ledger ledger;

    ToldCopies(CopyFinder finder, Ledger ledger) {
        this.finder = finder;
        this.ledger = ledger;
    }

    /** @param message whose own claims do not count */
    public Uni<List<Copies>> of(
            String subscriberId, Destination destination, LedgerEntry message, List<Story> stories) {
        return Each.map(stories, STORIES_AT_ONCE, finder::copiesOf)
                .chain(found -> ledger.read(subscriberId, destination, entries(found))
                        .map(claims -> IntStream.range(0, stories.size())
                                .mapToObj(at -> new Copies(
                                        stories.get(at), found.get(at), told(found.get(at), claims, message)))
                                .toList()));
    }

    /**
     * Whether another message has a copy of a story that this claim is to tell once. Each of two that race asks this after it has claimed,
     * so at least one sees the other.
     */
    public Uni<Boolean> rival(Claim claim, List<Story> stories) {
        return of(claim.subscriberId(), claim.destination(), claim.owner(), stories)
                .map(all -> all.stream().anyMatch(copies -> copies.told() != null));
    }

    private static Set<LedgerEntry> entries(List<Set<String>> copies) {
        return copies.stream().flatMap(Collection::stream).map(LedgerEntry::of).collect(Collectors.toSet());
    }

    private static @Nullable Told told(Set<String> copies, Map<LedgerEntry, Claim> claims, LedgerEntry message) {
        return copies.stream()
                .flatMap(id -> Stream.ofNullable(claims.get(LedgerEntry.of(id))).map(claim -> new Told(id, claim)))
                .filter(told -> !told.claim().owner().equals(message))
                .max(Comparator.comparing(told -> told.claim().sent()))
                .orElse(null);
    }
}

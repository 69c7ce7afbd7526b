package dev.tipoff.notifier.seen;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.store.seen.SeenSet;
import dev.tipoff.store.seen.SeenSets;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A seen set is the whole install's. Only the article index knows whose each of its articles is. */
@Singleton
public class SeenArticles {
    private static final int A_REQUEST = 1000;
    private final SeenSets seenSets;
    private final ArticleIndex articles;

    SeenArticles(SeenSets seenSets, ArticleIndex articles) {
        this.seenSets = seenSets;
        this.articles = articles;
    }

    public Uni<SeenSet> of(String subscriberId, PublicationSet within) {
        return seenSets.of(subscriberId)
                .chain(seen -> within.isAll()
                        ? Uni.createFrom().item(seen)
                        : owners(Stream.concat(seen.read().keySet().stream(), seen.notified().keySet().stream())
                                        .toList())
                                .map(owners -> new SeenSet(
                                        kept(seen.read(), owners, within),
                                        kept(seen.notified(), owners, within),
                                        seen.waiting(),
                                        seen.cleared(),
                                        seen.erased())));
    }

    Uni<Map<String, Publication>> owners(Collection<String> articleIds) {
        return Each.slice(
                        Set.copyOf(articleIds),
                        A_REQUEST,
                        slice -> articles.publications(slice).map(found -> List.copyOf(found.entrySet())))
                .map(found -> found.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    private static Map<String, Instant> kept(
            Map<String, Instant> times, Map<String, Publication> owners, PublicationSet within) {
        Map<String, Instant> kept = new HashMap<>(times);
        kept.keySet().removeIf(id -> !within.has(owners.getOrDefault(id, Publication.DEFAULT)));
        return kept;
    }
}

package dev.tipoff.percolator.ingest;

import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.percolator.PercolatorSettings;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.search.client.Stored;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Optional;

/** Stores each version of an article that {@link VersionRules} lets in, safely against other instances. */
@Singleton
public class ArticleIndexer {

    private final ArticleIndex index;
    private final VersionRules versions;
    private final RetractionPublisher retractions;
    private final Clock clock;

    ArticleIndexer(ArticleIndex index, RetractionPublisher retractions, PercolatorSettings settings, Clock clock) {
        this.index = index;
        this.versions = new VersionRules(settings.editWindow(), settings.maxAge());
        this.retractions = retractions;
        this.clock = clock;
    }

    /** Most articles are new, so the first try takes that for granted and saves a read. */
    public Uni<VersionDecision> take(NewsItem item, NewsRecordId stamp) {
        return RetryPolicy.STANDARD.with(() -> store(Optional.empty(), item, stamp));
    }

    private Uni<VersionDecision> store(Optional<Stored<ArticleState>> known, NewsItem item, NewsRecordId stamp) {
        VersionDecision decision = versions.judge(known.map(Stored::value).orElse(null), item, stamp, clock.instant());
        Uni<VersionDecision> settled =
                RetractionPublisher.mayHaveChanged(known.map(Stored::value).orElse(null), decision)
                        ? RetryPolicy.STANDARD
                                .with(() -> retractions.announce(item.id()))
                                .replaceWith(decision)
                        : Uni.createFrom().item(decision);
        if (decision.next() == null) {
            return settled;
        }
        return index.write(item, decision.next(), known.map(Stored::revision).orElse(null))
                .chain(written ->
                        written ? settled : index.state(item.id()).chain(current -> store(current, item, stamp)));
    }
}

package dev.tipoff.percolator.ingest;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.percolator.PercolatorSettings;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.search.articles.StoredArticle;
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

    private Uni<VersionDecision> store(Optional<Stored<StoredArticle>> known, NewsItem item, NewsRecordId stamp) {
        if (item instanceof Article
                && known.map(stored -> stored.value().expiredAt()).isPresent()) {
            return Uni.createFrom().item(VersionDecision.ignore(VersionDecision.Outcome.EXPIRED));
        }
        ArticleState before = known.map(stored -> stored.value().state()).orElse(null);
        VersionDecision decision = versions.judge(before, item, stamp, clock.instant());
        Uni<VersionDecision> settled = RetractionPublisher.mayHaveChanged(before, decision)
                ? RetryPolicy.STANDARD
                        .with(() -> retractions.announce(item.id()))
                        .replaceWith(decision)
                : Uni.createFrom().item(decision);
        ArticleState next = decision.next();
        if (next == null) {
            return settled;
        }
        return known.map(stored -> index.replace(stored, item, next))
                .orElseGet(() -> index.write(item, next, null))
                .chain(written ->
                        written ? settled : index.find(item.id()).chain(current -> store(current, item, stamp)));
    }
}

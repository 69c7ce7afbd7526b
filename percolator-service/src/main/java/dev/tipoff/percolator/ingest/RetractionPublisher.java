package dev.tipoff.percolator.ingest;

import dev.tipoff.core.article.ArticleState;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.RetractionEvent;
import dev.tipoff.search.articles.ArticleIndex;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells the badge, which never asks Elasticsearch, that an article is retracted or is published again. */
@Singleton
class RetractionPublisher {

    private final ArticleIndex index;
    private final KafkaPublisher publisher;
    private final Clock clock;

    RetractionPublisher(ArticleIndex index, KafkaPublisher publisher, Clock clock) {
        this.index = index;
        this.publisher = publisher;
        this.clock = clock;
    }

    /** A record that comes again may have retracted or restored its article, with no time left to say so. */
    static boolean mayHaveChanged(@Nullable ArticleState before, VersionDecision decision) {
        return switch (decision.outcome()) {
            case RETRACTED, REPLAYED, OUTDATED -> true;
            default -> before != null && before.retracted();
        };
    }

    /** It announces what the index holds, under a time taken before looking, so the latest announcement is true. */
    Uni<Void> announce(String articleId) {
        Instant at = clock.instant();
        return index.retracted(List.of(articleId))
                .chain(retracted ->
                        publisher.seen(new RetractionEvent(RetractionEvent.KIND, articleId, !retracted.isEmpty(), at)));
    }
}

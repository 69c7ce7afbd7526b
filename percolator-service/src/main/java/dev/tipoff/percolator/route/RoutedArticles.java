package dev.tipoff.percolator.route;

import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.TopicCreator;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.percolator.ingest.VersionDecision;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the versions of articles whose matches Kafka has, all of them, so that one which comes again unchanged is not
 * matched again. What this process does not know of is matched once more, and the ledger stops the repeats.
 */
@Singleton
public class RoutedArticles {
    private static final int ARTICLES = 50_000;

    private final KafkaCluster kafka;
    private final TopicSchema schema;
    private final List<String> standing;
    private final Coalescer<String, Integer> listings =
            new Coalescer<>(1, Integer.MAX_VALUE, any -> "", this::listTopics);

    /** For each version, the hash of the topics' ids. A topic that was deleted since has taken its matches along. */
    private final Cache<String, Integer> routed =
            Caffeine.newBuilder().maximumSize(ARTICLES).executor(Runnable::run).build();

    private volatile @Nullable Integer listed;

    RoutedArticles(KafkaCluster kafka, TopicSchema schema, TopicCreator creator) {
        this.kafka = kafka;
        this.standing = creator.standing().stream().map(NewTopic::name).toList();
        this.schema = schema;
    }

    /** @param routing completes when Kafka has all of the matches */
    public Uni<Void> unlessRouted(String articleId, VersionDecision.Alerting alerting, Supplier<Uni<Void>> routing) {
        String version = Sha256.key(articleId, alerting.at().toString());
        Integer routedTo = alerting.repeat() ? routed.getIfPresent(version) : null;
        Uni<Integer> topics = routedTo == null
                ? Uni.createFrom().item(requireNonNullElseGet(listed, () -> hash(schema.installedIds())))
                : RetryPolicy.STANDARD.with(() -> listings.ask(""));
        return topics.chain(now -> now.equals(routedTo)
                ? Uni.createFrom().voidItem()
                : routing.get().invoke(() -> routed.put(version, now)));
    }

    private Uni<List<Integer>> listTopics(List<String> askers) {
        return kafka.topicIds()
                .map(this::hash)
                .invoke(hash -> listed = hash)
                .map(hash -> Collections.nCopies(askers.size(), hash));
    }

    private int hash(Map<String, Uuid> ids) {
        return standing.stream().map(ids::get).toList().hashCode();
    }
}

package dev.tipoff.store.deadletters;

import dev.tipoff.core.flow.Each;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.topics.TopicSchema;
import dev.tipoff.store.cassandra.Cassandra;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import org.apache.kafka.common.TopicPartition;

/** Remembers which dead letters were replayed or dismissed, as spans of offsets, for longer than Kafka keeps them. */
@Singleton
public class SettledOffsets {
    private static final int SECONDS_KEPT =
            Math.toIntExact(TopicSchema.LONGEST_RETENTION.multipliedBy(2).toSeconds());

    private final Cassandra cassandra;

    SettledOffsets(Cassandra cassandra) {
        this.cassandra = cassandra;
    }

    public Uni<List<Backlog.Span>> of(String topic, String topicId) {
        return cassandra.all(
                Cassandra.Call.of("settled-dead-letters.get", topicId),
                row -> new Backlog.Span(
                        new TopicPartition(topic, row.getInt("part")), row.getLong("first"), row.getLong("next")));
    }

    public Uni<Void> add(String topicId, List<Backlog.Span> spans) {
        return Each.run(
                spans,
                16,
                span -> cassandra.write(Cassandra.Call.of(
                        "settled-dead-letters.put",
                        topicId,
                        span.partition().partition(),
                        span.from(),
                        span.to(),
                        SECONDS_KEPT)));
    }
}

package dev.tipoff.messaging.backlog;

import dev.tipoff.core.schedule.Window;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** What is left of one window's topic. */
public record Backlog(String topic, Window window, List<Span> partitions) {

    /** The offsets of a partition that no drain has committed yet. */
    public record Span(TopicPartition partition, long from, long to, Uuid topicId) {

        /** For a caller that keeps track of the topic's id itself. */
        public Span(TopicPartition partition, long from, long to) {
            this(partition, from, to, Uuid.ZERO_UUID);
        }

        Span after(long offset) {
            return new Span(partition, Math.max(from, offset), to, topicId);
        }

        public long lag() {
            return Math.max(0, to - from);
        }
    }

    public long lag() {
        return partitions.stream().mapToLong(Span::lag).sum();
    }

    public Uuid topicId() {
        return partitions.get(0).topicId();
    }

    public List<Span> withLag() {
        return partitions.stream().filter(span -> span.lag() > 0).toList();
    }
}

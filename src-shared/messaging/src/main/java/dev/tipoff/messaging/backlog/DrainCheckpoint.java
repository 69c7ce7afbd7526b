package dev.tipoff.messaging.backlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.apache.kafka.common.utils.Utils;

/**
 * How far a drain had come with a span of a partition. It takes subscribers in the order of {@link #hashOf}.
 *
 * @param from where the span began
 * @param to the offset below which the entries of those who are done were handled
 * @param nextHash all subscribers with a lower hash code are done
 */
@RegisterForReflection
public record DrainCheckpoint(String topicId, long from, long to, int nextHash) {
    /** A span of which nothing is done. */
    public static DrainCheckpoint atStartOf(Backlog.Span span) {
        return new DrainCheckpoint(span.topicId().toString(), span.from(), span.from(), 0);
    }

    public static DrainCheckpoint of(Backlog.Span span, int nextHash) {
        return new DrainCheckpoint(span.topicId().toString(), span.from(), span.to(), nextHash);
    }

    /** Never negative, and evenly spread even where ids differ only at their ends. */
    public static int hashOf(String subscriberId) {
        return Utils.toPositive(Utils.murmur2(subscriberId.getBytes(UTF_8)));
    }

    public boolean covers(String subscriberId, long offset) {
        return offset < to && hashOf(subscriberId) < nextHash;
    }

    boolean isOf(Backlog.Span span) {
        return topicId.equals(span.topicId().toString()) && from == span.from();
    }
}

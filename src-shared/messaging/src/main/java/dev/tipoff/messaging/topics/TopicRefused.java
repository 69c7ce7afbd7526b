package dev.tipoff.messaging.topics;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.text.OneLine;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.ThrottlingQuotaExceededException;
import org.apache.kafka.common.errors.TopicExistsException;

/** Kafka answers, and will not create, describe, write or delete one topic for us. */
public final class TopicRefused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String topic;

    public TopicRefused(String topic, Throwable answer) {
        super(OneLine.of(requireNonNullElse(answer.getMessage(), answer.toString()), 300), answer, false, false);
        this.topic = topic;
    }

    static boolean isRefusal(Throwable answer) {
        return answer instanceof ThrottlingQuotaExceededException
                || (answer instanceof ApiException
                        && !(answer instanceof RetriableException
                                || answer instanceof AuthenticationException
                                || answer instanceof TopicExistsException));
    }

    public String topic() {
        return topic;
    }

    /** In Kafka's words. */
    public String reason() {
        return String.valueOf(getMessage());
    }
}

package dev.tipoff.messaging.topics;

import dev.tipoff.messaging.records.DeliveryTask;

/** Mail and webhooks queue apart, retries included, so that neither waits for the other. */
public enum DeliveryQueue {
    MAIL("immediate", ""),
    WEBHOOKS("webhooks", "webhook-");

    private final String topic;
    private final String retryPrefix;

    DeliveryQueue(String topic, String retryPrefix) {
        this.topic = topic;
        this.retryPrefix = retryPrefix;
    }

    public static DeliveryQueue of(DeliveryTask task) {
        return switch (task.destination().kind()) {
            case MAIL -> MAIL;
            case WEBHOOK -> WEBHOOKS;
        };
    }

    public String topic() {
        return topic;
    }

    public String topic(RetryTier tier) {
        return retryPrefix + tier.topic();
    }
}

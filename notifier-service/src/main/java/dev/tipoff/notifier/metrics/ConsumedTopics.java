package dev.tipoff.notifier.metrics;

import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.Offsets;
import dev.tipoff.messaging.topics.Subscriptions;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** The topics that the services read all the time, with their lag. */
@Singleton
public class ConsumedTopics {

    public record Subscription(String topic, String group) {}

    private final Offsets offsets;
    private final List<Subscription> all;

    ConsumedTopics(Offsets offsets, Subscriptions subscriptions) {
        this.offsets = offsets;
        this.all = subscriptions.withNews().stream()
                .map(read -> new Subscription(read.topic(), read.group()))
                .toList();
    }

    public List<Subscription> all() {
        return all;
    }

    /** How many records are not yet committed. */
    public Uni<Long> lag(Subscription subscription) {
        return offsets.uncommitted(subscription.group(), List.of(subscription.topic()))
                .map(spans -> spans.stream().mapToLong(Backlog.Span::lag).sum());
    }
}

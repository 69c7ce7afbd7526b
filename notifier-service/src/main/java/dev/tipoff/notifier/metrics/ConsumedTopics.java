package dev.tipoff.notifier.metrics;

import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.Offsets;
import dev.tipoff.messaging.topics.Topics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;

/** The topics that the services read all the time, as their channels are configured. */
@Singleton
public class ConsumedTopics {

    public record Subscription(String topic, String group) {}

    private static final Pattern CHANNEL = Pattern.compile("(mp\\.messaging\\.incoming\\.[^.]+)\\.topic");

    private final Offsets offsets;
    private final List<Subscription> all;

    ConsumedTopics(Offsets offsets, Topics topics, Config config) {
        this.offsets = offsets;
        Map<String, Subscription> byTopic = new TreeMap<>();
        byTopic.put(topics.news(), new Subscription(topics.news(), topics.newsGroup()));
        for (String setting : config.getPropertyNames()) {
            Matcher channel = CHANNEL.matcher(setting);
            if (channel.matches()) {
                String topic = config.getValue(setting, String.class);
                byTopic.put(
                        topic, new Subscription(topic, config.getValue(channel.group(1) + ".group.id", String.class)));
            }
        }
        this.all = List.copyOf(byTopic.values());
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

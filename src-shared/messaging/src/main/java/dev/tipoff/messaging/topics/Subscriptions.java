package dev.tipoff.messaging.topics;

import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/** The topics that this program reads all the time, as its channels are configured. */
@Singleton
public class Subscriptions {

    public record GroupTopic(String topic, String group) {}

    private static final Pattern CHANNEL = Pattern.compile("mp\\.messaging\\.incoming\\.([^.]+)\\.topic");

    private final Map<String, GroupTopic> byChannel = new HashMap<>();
    private final GroupTopic news;

    Subscriptions(Topics topics, Config config) {
        this.news = new GroupTopic(topics.news(), topics.newsGroup());
        for (String setting : config.getPropertyNames()) {
            Matcher channel = CHANNEL.matcher(setting);
            if (channel.matches()) {
                String group = "mp.messaging.incoming." + channel.group(1) + ".group.id";
                byChannel.put(
                        channel.group(1),
                        new GroupTopic(config.getValue(setting, String.class), config.getValue(group, String.class)));
            }
        }
    }

    public Map<String, GroupTopic> byChannel() {
        return Map.copyOf(byChannel);
    }

    public GroupTopic news() {
        return news;
    }

    /** This program's and {@code news}, in the order of their topics. */
    public List<GroupTopic> withNews() {
        return Stream.concat(byChannel.values().stream(), Stream.of(news))
                .distinct()
                .sorted(Comparator.comparing(GroupTopic::topic))
                .toList();
    }
}

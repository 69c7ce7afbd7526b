package dev.tipoff.delivery.channel;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Destination;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds the {@link Channel} of a destination. */
@Singleton
public class Channels {
    private final Map<Destination.Kind, Channel> byKind;

    Channels(Instance<Channel> all) {
        this.byKind = all.stream().collect(Collectors.toMap(Channel::kind, channel -> channel));
    }

    public Channel of(Destination destination) {
        return requireNonNull(byKind.get(destination.kind()));
    }
}

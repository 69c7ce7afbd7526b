package dev.tipoff.percolator.feeds;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.tipoff.core.publication.Publications;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.search.feeds.FeedDefinitions;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The feeds that this instance polls: those of its settings, and those of the API that have other names. */
@Singleton
class FeedSources {

    private record Known(List<FeedDefinition> saved, Map<String, FeedSource> byName) {}

    private final Map<String, FeedSource> configured;
    private final FeedDefinitions definitions;
    private final Duration usualInterval;
    private volatile Known known;

    FeedSources(FeedSettings settings, FeedDefinitions definitions, Publications publications) {
        this.configured = settings.sources().entrySet().stream()
                .map(source -> FeedSource.of(source.getKey(), source.getValue(), settings.interval(), publications))
                .collect(toUnmodifiableMap(FeedSource::name, source -> source));
        this.definitions = definitions;
        this.usualInterval = settings.interval();
        this.known = new Known(List.of(), configured);
    }

    /** By their names, as of the last {@link #refresh()}. */
    Map<String, FeedSource> all() {
        return known.byName();
    }

    /** Gives all of them, by their names. */
    Uni<Map<String, FeedSource>> refresh() {
        Known before = known;
        return definitions
                .areCurrent(before.saved())
                .chain(current -> current
                        ? Uni.createFrom().item(before)
                        : definitions.all().map(this::withSettings).invoke(loaded -> known = loaded))
                .map(Known::byName);
    }

    /** As it is this moment. A poll of a URL that was replaced a second ago would make the feed start afresh twice. */
    Uni<Optional<FeedSource>> latest(FeedSource source) {
        return source.isFromApi()
                ? definitions
                        .find(source.name())
                        .map(found -> found.map(feed -> FeedSource.of(feed.value(), usualInterval)))
                : Uni.createFrom().item(Optional.of(source));
    }

    /** The names of the other feeds whose articles may be the same as this one's. */
    List<String> sharingPrefixWith(FeedSource source) {
        return all().values().stream()
                .filter(other -> other.idPrefix().equals(source.idPrefix())
                        && other.publication().equals(source.publication())
                        && !other.name().equals(source.name()))
                .map(FeedSource::name)
                .sorted()
                .toList();
    }

    private Known withSettings(List<Stored<FeedDefinition>> stored) {
        List<FeedDefinition> saved = stored.stream().map(Stored::value).toList();
        Map<String, FeedSource> byName = new HashMap<>(configured);
        saved.forEach(feed -> byName.putIfAbsent(feed.name(), FeedSource.of(feed, usualInterval)));
        return new Known(saved, Map.copyOf(byName));
    }
}

package dev.tipoff.notifier.api.feeds;

import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.search.feeds.FeedDefinitions;
import dev.tipoff.search.feeds.FeedState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All feeds as one request has read them, with its caller's changes, and the rules that hold between feeds. */
final class FeedCatalogue {

    private static final int MOST_FEEDS = 10_000;

    private record Address(String urlKey, Publication publication) {}

    private final Caller caller;
    private final Map<String, Stored<FeedDefinition>> stored = new HashMap<>();
    private final Map<String, FeedDefinition> feeds = new TreeMap<>();
    private final Map<String, FeedState> inSettings = new TreeMap<>();
    private final Map<Address, String> namesByAddress = new HashMap<>();

    /** Whoever could use one of these could overwrite the articles of a publication that is not theirs. */
    private final Set<String> othersPrefixes = new HashSet<>();

    FeedCatalogue(List<Stored<FeedDefinition>> saved, List<FeedState> configured, Caller caller) {
        this.caller = caller;
        for (Stored<FeedDefinition> feed : saved) {
            stored.put(feed.value().name(), feed);
            add(feed.value());
        }
        for (FeedState state : configured) {
            inSettings.put(state.name(), state);
            FeedState.PolledAs feed = state.polledAs();
            if (feed != null) {
                note(state.name(), new Address(feed.urlKey(), feed.publication()), feed.idPrefix());
            }
        }
    }

    /** In their order. */
    Stream<String> names() {
        return Stream.concat(feeds.keySet().stream(), inSettings.keySet().stream())
                .distinct()
                .sorted();
    }

    Optional<FeedDefinition> saved(String name) {
        return Optional.ofNullable(feeds.get(name));
    }

    Optional<FeedState> inSettings(String name) {
        return Optional.ofNullable(inSettings.get(name));
    }

    /** Nothing for a feed in the settings whose last poll did not record it. */
    Optional<Publication> publicationOf(String name) {
        return saved(name)
                .map(FeedDefinition::publication)
                .or(() -> inSettings(name).map(FeedState::polledAs).map(FeedState.PolledAs::publication));
    }

    boolean wasStored(String name) {
        return stored.containsKey(name);
    }

    /** The caller's own feed of that name. */
    Stored<FeedDefinition> existing(String name) {
        Stored<FeedDefinition> feed = stored.get(name);
        if (feed == null) {
            throw inSettings.containsKey(name) ? inTheSettings(name) : notFound(name);
        }
        caller.require(feed.value().publication());
        return feed;
    }

    /** The feed that an input makes or changes: that of its name, or else that of its URL. */
    FeedDefinition merged(FeedInput input) {
        Optional<String> named = input.name();
        if (named.isPresent()) {
            return saved(named.get()).map(input::changing).orElseGet(() -> input.replacing(named.get(), null));
        }
        Address address = new Address(input.url(null).key(), caller.require(input.publication()));
        String name = namesByAddress.get(address);
        if (name != null) {
            return input.repeating(saved(name).orElseThrow(() -> inTheSettings(name)));
        }
        return input.replacing(
                IntStream.iterate(0, attempt -> attempt + 1)
                        .mapToObj(input::madeUpName)
                        .filter(free -> !feeds.containsKey(free) && !inSettings.containsKey(free))
                        .findFirst()
                        .orElseThrow(),
                null);
    }

    /** Throws where the caller may not save it. */
    void put(FeedDefinition feed) {
        caller.require(feed.publication());
        saved(feed.name()).ifPresent(before -> caller.require(before.publication()));
        if (inSettings.containsKey(feed.name())) {
            throw inTheSettings(feed.name());
        }
        if (othersPrefixes.contains(feed.effectiveIdPrefix())) {
            throw caller.forbidden("cannot use the id prefix " + feed.effectiveIdPrefix()
                    + ", which a feed of another publication has");
        }
        if (feeds.size() >= MOST_FEEDS && !feeds.containsKey(feed.name())) {
            throw new OverLimit("There may be 10,000 feeds. Remove one first.");
        }
        saved(feed.name()).ifPresent(before -> namesByAddress.remove(address(before), before.name()));
        add(feed);
    }

    /** What differs from the feeds that were read. */
    List<FeedDefinitions.Save> changes() {
        return feeds.values().stream()
                .flatMap(feed -> Stream.ofNullable(change(feed, stored.get(feed.name()))))
                .toList();
    }

    static ProblemException notFound(String name) {
        return ProblemException.notFound("There is no feed " + name + ".");
    }

    private static FeedDefinitions.@Nullable Save change(FeedDefinition feed, @Nullable Stored<FeedDefinition> before) {
        if (before == null) {
            return new FeedDefinitions.Save(feed, null);
        }
        return before.value().equals(feed) ? null : new FeedDefinitions.Save(feed, before.revision());
    }

    private void add(FeedDefinition feed) {
        feeds.put(feed.name(), feed);
        note(feed.name(), address(feed), feed.effectiveIdPrefix());
    }

    private void note(String name, Address address, String idPrefix) {
        namesByAddress.putIfAbsent(address, name);
        if (!caller.reach().has(address.publication())) {
            othersPrefixes.add(idPrefix);
        }
    }

    private static Address address(FeedDefinition feed) {
        return new Address(feed.url().key(), feed.publication());
    }

    private static ProblemException inTheSettings(String name) {
        return new ProblemException(
                Problem.Kind.IN_USE,
                "This feed is in the percolator's settings, as tipoff.feeds.sources." + name
                        + ". Change it there, or take it out: its name is free a minute later.");
    }
}

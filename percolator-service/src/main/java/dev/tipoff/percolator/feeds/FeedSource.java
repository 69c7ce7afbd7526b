package dev.tipoff.percolator.feeds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.feeds.FeedOptions;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.search.feeds.FeedSnapshot;
import dev.tipoff.search.feeds.FeedState;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One feed to poll.
 *
 * @param checksum of its {@link FeedDefinition}, or nothing for a feed in the settings
 */
record FeedSource(
        String name,
        FeedUrl url,
        Duration interval,
        FeedOptions options,
        Publication publication,
        @Nullable Integer checksum) {

    /** Throws {@link BadInput}, which names the setting at fault. */
    static FeedSource of(String name, FeedSettings.Source own, Duration usualInterval, Publications publications) {
        String setting = "tipoff.feeds.sources." + name;
        FeedUrl url = FeedUrl.of(own.url().strip())
                .orElseThrow(() -> new BadInput(setting + ".url must be an http or https URL, with spaces and other"
                        + " special characters percent-encoded."));
        Duration interval = own.interval().orElse(usualInterval);
        if (interval.compareTo(Duration.ofSeconds(1)) < 0) {
            throw new BadInput("The interval of " + setting + " must be a second or more.");
        }
        try {
            return new FeedSource(
                    name,
                    url,
                    interval,
                    new FeedOptions(
                            own.idPrefix().orElse(name), own.source().orElse(null), own.restricted(), url.origin()),
                    publications.given(own.publication().orElse(null)).orElse(Publication.DEFAULT),
                    null);
        } catch (BadInput e) {
            throw new BadInput(setting + ": " + e.getMessage());
        }
    }

    static FeedSource of(FeedDefinition feed, Duration usualInterval) {
        return new FeedSource(
                feed.name(),
                feed.url(),
                requireNonNullElse(feed.interval(), usualInterval),
                new FeedOptions(
                        feed.effectiveIdPrefix(),
                        feed.source(),
                        feed.restricted(),
                        feed.url().origin()),
                feed.publication(),
                feed.checksum());
    }

    boolean isFromApi() {
        return checksum != null;
    }

    String idPrefix() {
        return requireNonNull(options.idPrefix());
    }

    FeedState.PolledAs polledAs() {
        return new FeedState.PolledAs(checksum, url.key(), idPrefix(), publication);
    }

    String urlHash() {
        return Sha256.key(url.value(), idPrefix());
    }

    String settingsHash() {
        return Sha256.key(String.valueOf(options.source()), Boolean.toString(options.restricted()));
    }

    /**
     * Another URL is another feed, and another prefix makes every item a new article: both start afresh. The feed is read
     * even if it is unchanged where its articles would be others, or its items have no fingerprints yet.
     */
    FeedSnapshot recall(FeedSnapshot stored) {
        if (!stored.urlHash().equals(urlHash())) {
            return FeedSnapshot.NONE;
        }
        return stored.settingsHash().equals(settingsHash())
                        && stored.items().stream().allMatch(item -> item.gone() || item.fingerprint() != null)
                ? stored
                : new FeedSnapshot(stored.urlHash(), stored.settingsHash(), null, null, stored.items());
    }

    @Override
    public String toString() {
        return name;
    }
}

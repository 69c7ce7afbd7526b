package dev.tipoff.percolator.feeds;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.feeds.FeedOptions;
import dev.tipoff.search.feeds.FeedSnapshot;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** One feed of the settings. Its URL may hold a credential, so only its origin is ever stored or shown. */
record FeedSource(String name, URI url, Duration interval, FeedOptions options, Publication publication) {

    /** Throws {@link BadInput}, which names the setting at fault. */
    static FeedSource of(String name, FeedSettings.Source own, Duration usualInterval, Publications publications) {
        String setting = "tipoff.feeds.sources." + name;
        URI url = webAddress(own.url().strip())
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
                            own.idPrefix().orElse(name), own.source().orElse(null), own.restricted(), originOf(url)),
                    publications.given(own.publication().orElse(null)).orElse(Publication.DEFAULT));
        } catch (BadInput e) {
            throw new BadInput(setting + ": " + e.getMessage());
        }
    }

    static Optional<URI> webAddress(String text) {
        try {
            return Optional.of(new URI(new URI(text).toASCIIString()))
                    .filter(url -> url.getHost() != null && url.getPort() <= 0xFFFF)
                    .filter(url -> isSecure(url) || "http".equalsIgnoreCase(url.getScheme()));
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    static boolean isSecure(URI url) {
        return "https".equalsIgnoreCase(url.getScheme());
    }

    static String originOf(URI url) {
        return (url.getScheme() + "://" + url.getHost()).toLowerCase(Locale.ROOT)
                + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }

    String origin() {
        return originOf(url);
    }

    String urlHash() {
        return Sha256.key(url.toString(), String.valueOf(options.idPrefix()));
    }

    String settingsHash() {
        return Sha256.key(String.valueOf(options.source()), Boolean.toString(options.restricted()));
    }

    /** Another URL is another feed, and another prefix makes every item a new article: both start afresh. */
    FeedSnapshot recall(FeedSnapshot stored) {
        if (!stored.urlHash().equals(urlHash())) {
            return FeedSnapshot.NONE;
        }
        return stored.settingsHash().equals(settingsHash())
                ? stored
                : new FeedSnapshot(stored.urlHash(), stored.settingsHash(), null, null, stored.items());
    }

    @Override
    public String toString() {
        return name;
    }
}

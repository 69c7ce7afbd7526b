package dev.tipoff.search.feeds;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.net.FeedUrl;
import dev.tipoff.core.publication.Publication;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A feed that was saved through the API. What is absent has the default of a feed in the settings.
 *
 * @param title for people, and for the feed readers that open an export
 */
public record FeedDefinition(
        String name,
        FeedUrl url,
        @Nullable String title,
        @Nullable Duration interval,
        @Nullable String idPrefix,
        @Nullable String source,
        Publication publication,
        boolean restricted) {

    public String effectiveIdPrefix() {
        return requireNonNullElse(idPrefix, name);
    }

    /** Of all that bears on its polls. */
    public int checksum() {
        return Sha256.key(
                        name,
                        url.value(),
                        String.valueOf(interval),
                        effectiveIdPrefix(),
                        String.valueOf(source),
                        publication.name(),
                        Boolean.toString(restricted))
                .hashCode();
    }
}

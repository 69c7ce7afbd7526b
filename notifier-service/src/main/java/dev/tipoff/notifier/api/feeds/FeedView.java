package dev.tipoff.notifier.api.feeds;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.search.feeds.FeedDefinition;
import dev.tipoff.search.feeds.FeedState;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@RegisterForReflection
@Schema(name = "Feed", description = "Of a feed in the settings, the URL and most options are not known")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FeedView(
        String name,
        @Schema(enumeration = {"api", "settings"}) String managedBy,
        String origin,

        @Schema(description = "A user name and password are shown as ***") @Nullable
        String url,

        @Nullable String title,
        @Nullable String interval,
        @Nullable String idPrefix,
        @Nullable String source,
        @Nullable String publication,
        @Nullable Boolean restricted,

        @Schema(description = "Absent until its first poll") @Nullable
        Polls state,

        @Schema(description = "Why it is not polled") @Nullable
        String warning) {

    @RegisterForReflection
    @Schema(name = "FeedPolls")
    public record Polls(
            Instant lastPoll,
            @Nullable Instant lastSuccess,
            @Nullable String lastError,

            @Schema(description = "From the server's Retry-After") @Nullable
            Instant retryAt,

            int items,
            int skipped) {

        static Polls of(FeedState state) {
            return new Polls(
                    state.lastPoll(),
                    state.lastSuccess(),
                    state.lastError(),
                    state.retryAt(),
                    state.items(),
                    state.skipped());
        }
    }

    /**
     * @param state of the last feed that was polled under its name
     * @param overridden the settings have a feed of its name
     */
    static FeedView of(FeedDefinition feed, @Nullable FeedState state, boolean overridden, boolean withLogin) {
        FeedState.PolledAs polled = state == null || overridden ? null : state.polledAs();
        return new FeedView(
                feed.name(),
                "api",
                feed.url().origin(),
                withLogin ? feed.url().value() : feed.url().masked(),
                feed.title(),
                feed.interval() == null ? null : PollInterval.format(feed.interval()),
                feed.idPrefix(),
                feed.source(),
                feed.publication().stored(),
                feed.restricted(),
                state != null
                                && polled != null
                                && polled.urlKey().equals(feed.url().key())
                        ? Polls.of(state)
                        : null,
                overridden
                        ? "The percolator's settings have a feed of this name, which is polled in its place."
                        : null);
    }

    static FeedView inSettings(FeedState state) {
        FeedState.PolledAs feed = state.polledAs();
        return new FeedView(
                state.name(),
                "settings",
                state.origin(),
                null,
                null,
                null,
                feed == null || feed.idPrefix().equals(state.name()) ? null : feed.idPrefix(),
                null,
                feed == null ? null : feed.publication().stored(),
                null,
                Polls.of(state),
                null);
    }
}

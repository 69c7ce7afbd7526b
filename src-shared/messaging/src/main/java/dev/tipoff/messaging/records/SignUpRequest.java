package dev.tipoff.messaging.records;

import static java.util.Objects.requireNonNull;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A record on {@code tipoff-sign-ups}: somebody asked on a public page for an alert, or for their manage link.
 *
 * @param subscriberId the one that a signed link named, or whose link is sent again. Else the address decides
 * @param search the alert to confirm, or nothing where the link is wanted
 * @param tries how often the mail has failed to go
 * @param publication absent for the default
 * @param alertId of an alert that the API has stored, and that only needs its confirmation mail
 */
@RegisterForReflection
public record SignUpRequest(
        String email,
        @Nullable String subscriberId,
        @Nullable Search search,
        Instant askedAt,
        Instant due,
        int tries,
        @Nullable String publication,
        @Nullable PageLanguage locale,
        @Nullable String alertId) {
    /** @param named by the reader, and not only by their browser */
    @RegisterForReflection
    public record PageLanguage(String tag, boolean named) {}

    /**
     * @param schedule as {@code Schedule.code()} writes it
     * @param languageVersion absent from the requests of the grammars before 3
     * @param options as {@code AlertOptions.stored()} writes them
     */
    @RegisterForReflection
    public record Search(
            String query,
            @Nullable String language,
            @Nullable String name,
            String schedule,
            @Nullable Integer languageVersion,
            @Nullable String options) {}

    public SignUpRequest {
        requireNonNull(email, "email");
        requireNonNull(askedAt, "askedAt");
        requireNonNull(due, "due");
    }

    public SignUpRequest again(@Nullable String forSubscriberId, Instant at) {
        return new SignUpRequest(email, forSubscriberId, search, askedAt, at, tries + 1, publication, locale, alertId);
    }
}

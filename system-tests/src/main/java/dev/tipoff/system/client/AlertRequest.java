package dev.tipoff.system.client;

import org.jspecify.annotations.Nullable;

/** An alert as a site sends it. */
public record AlertRequest(
        @Nullable String id, @Nullable String subscriberId, String email, String query, String frequency) {

    public static AlertRequest immediate(String email, String query) {
        return new AlertRequest(null, null, email, query, "immediate");
    }

    public static AlertRequest hourly(String email, String query) {
        return new AlertRequest(null, null, email, query, "hourly");
    }

    public AlertRequest withId(String newId) {
        return new AlertRequest(newId, subscriberId, email, query, frequency);
    }

    public AlertRequest withSubscriberId(String newId) {
        return new AlertRequest(id, newId, email, query, frequency);
    }
}

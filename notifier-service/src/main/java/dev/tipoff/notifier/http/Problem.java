package dev.tipoff.notifier.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.ws.rs.core.Response;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An RFC 9457 problem document.
 *
 * @param position of the offending token in a query, in characters from zero
 */
@RegisterForReflection
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
        String type,
        String title,
        int status,
        String detail,
        @Nullable Integer position) {

    /** The name of each is its stable {@code type}, as docs/api.md lists them. */
    public enum Kind {
        INVALID_INPUT(400, "The input is not valid"),
        INVALID_QUERY(400, "The query is not valid"),
        OVER_LIMIT(400, "The input is past a limit"),
        UNAUTHORIZED(401, "A valid API key is needed"),
        FORBIDDEN(403, "The key does not allow this"),
        NOT_FOUND(404, "There is no such thing"),
        METHOD_NOT_ALLOWED(405, "The route does not take this method"),
        CONFLICT(409, "Others are changing the same thing"),
        IN_USE(409, "Something else depends on it"),
        TOO_LARGE(413, "The input is too large"),
        TOO_MANY(429, "There have been too many such requests"),
        INTERNAL_ERROR(500, "Tipoff failed"),
        UNAVAILABLE(503, "A server is not available");

        private final int status;
        private final String title;

        Kind(int status, String title) {
            this.status = status;
            this.title = title;
        }

        public Problem because(String detail) {
            return because(detail, null);
        }

        public Problem because(String detail, @Nullable Integer position) {
            return new Problem(
                    "urn:tipoff:problem:" + name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    title,
                    status,
                    detail,
                    position);
        }
    }

    public Response.ResponseBuilder response() {
        return Response.status(status).type("application/problem+json").entity(this);
    }
}

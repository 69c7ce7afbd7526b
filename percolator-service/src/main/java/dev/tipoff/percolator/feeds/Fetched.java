package dev.tipoff.percolator.feeds;

import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A server's answer to a conditional GET. */
sealed interface Fetched {

    record Unchanged() implements Fetched {}

    /** @param retryAfter zero unless the server is busy, and has said for how long */
    record Refused(int status, Duration retryAfter) implements Fetched {}

    record Content(
            Buffer body,
            @Nullable String type,
            @Nullable String etag,
            @Nullable String lastModified) implements Fetched {}
}

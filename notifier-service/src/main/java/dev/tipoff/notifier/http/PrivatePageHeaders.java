package dev.tipoff.notifier.http;

import jakarta.ws.rs.core.Response;

/** The address of a page or a feed is the reader's key, so browsers and crawlers must not pass it on. */
public final class PrivatePageHeaders {
    private PrivatePageHeaders() {}

    public static Response.ResponseBuilder headers(Response.ResponseBuilder response) {
        return response.header("Referrer-Policy", "no-referrer")
                .header("X-Robots-Tag", "noindex")
                .header("X-Content-Type-Options", "nosniff");
    }
}

package dev.tipoff.core.alert;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** Where a webhook is called. Its path may be a secret, so messages and logs name the host alone. */
public record WebhookUrl(URI uri) {

    private static final int MAX_LENGTH = 2_000;
    private static final int LAST_PORT = 65_535;

    /** @throws BadInput unless it is an absolute http or https URL without credentials */
    public static WebhookUrl parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new OverLimit("webhookUrl is longer than " + MAX_LENGTH + " characters.");
        }
        URI uri;
        try {
            uri = new URI(new URI(text.strip()).toASCIIString());
        } catch (URISyntaxException e) {
            throw new BadInput("webhookUrl is not a URL: " + e.getReason() + " at position " + e.getIndex() + ".");
        }
        if (uri.getHost() == null
                || uri.getPort() > LAST_PORT
                || !("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()))) {
            throw new BadInput(
                    "webhookUrl must be an http or https URL with a host, such as https://example.org/hook.");
        }
        if (uri.getRawUserInfo() != null) {
            throw new BadInput("webhookUrl holds a user name or password. Leave it out, and check the signature.");
        }
        return new WebhookUrl(uri);
    }

    public String value() {
        return uri.toString();
    }

    public boolean isSecure() {
        return "https".equalsIgnoreCase(uri.getScheme());
    }

    /** An IPv6 address comes without its brackets. */
    public String host() {
        return uri.getHost().replaceAll("[\\[\\]]", "");
    }

    public int port() {
        return uri.getPort() >= 0 ? uri.getPort() : isSecure() ? 443 : 80;
    }

    /** What the request line names. */
    public String pathAndQuery() {
        return (uri.getRawPath().isEmpty() ? "/" : uri.getRawPath())
                + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
    }

    /** The same however the scheme, the host and a default port are spelt. */
    public String hash() {
        return Sha256.key(
                String.valueOf(isSecure()), host().toLowerCase(Locale.ROOT), String.valueOf(port()), pathAndQuery());
    }

    @Override
    public String toString() {
        return "the webhook at " + uri.getHost();
    }
}

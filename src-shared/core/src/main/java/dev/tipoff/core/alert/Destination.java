package dev.tipoff.core.alert;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A subscriber's mail, or one webhook. Each is told of an article by itself. The key gives no URL away. */
public record Destination(@JsonValue String key) {

    /** Each kind has its {@code Channel} in the delivery module, and its own queue. */
    public enum Kind {
        MAIL,
        WEBHOOK;

        /** As the API and the metrics name it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final Destination MAIL = new Destination("mail");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Destination {
        requireNonNull(key, "destination");
    }

    static Destination of(WebhookUrl url) {
        return new Destination("webhook:" + url.hash());
    }

    public Kind kind() {
        return equals(MAIL) ? Kind.MAIL : Kind.WEBHOOK;
    }
}

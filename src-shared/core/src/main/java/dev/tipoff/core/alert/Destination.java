package dev.tipoff.core.alert;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.tipoff.core.publication.Publication;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A subscriber's mail or one webhook, within one publication. Each is told of an article by itself, and has digests of its own. The key gives no URL away. */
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

    /** @param url absent for mail */
    static Destination of(@Nullable WebhookUrl url, Publication publication) {
        return new Destination((url == null ? MAIL.key() : "webhook:" + url.hash())
                + (publication.isDefault() ? "" : "/" + publication.name()));
    }

    public Kind kind() {
        return key.startsWith(MAIL.key()) ? Kind.MAIL : Kind.WEBHOOK;
    }

    public Publication publication() {
        int slash = key.indexOf('/');
        return slash < 0 ? Publication.DEFAULT : new Publication(key.substring(slash + 1));
    }
}

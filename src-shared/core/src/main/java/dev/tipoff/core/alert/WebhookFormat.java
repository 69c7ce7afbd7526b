package dev.tipoff.core.alert;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a webhook's receiver expects: our own JSON, or a chat service's message. */
public enum WebhookFormat {
    TIPOFF,
    SLACK,
    TEAMS,
    NTFY;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package dev.tipoff.core.alert;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.JsonInput;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How an alert's matches are told. Two alerts that differ only in these are the same alert. */
public record AlertOptions(Similar similar, DigestSort sort, WebhookFormat webhookFormat) {
    /** What becomes of the copies of a story. */
    public enum Similar {
        ALL,
        ONCE;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The order of an alert's section in a digest, and so what it lists where it has no room for all. */
    public enum DigestSort {
        NEWEST,
        RELEVANCE;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final AlertOptions DEFAULT = new AlertOptions(Similar.ALL, DigestSort.NEWEST, WebhookFormat.TIPOFF);

    /** Reads what {@link #stored()} gave. */
    public static AlertOptions ofStored(@Nullable String stored) {
        return stored == null
                ? DEFAULT
                : read(new Fields("An alert's options", JsonInput.parse(stored.getBytes(StandardCharsets.UTF_8))));
    }

    /** Nothing for the defaults. A write is conditional on this text, so its form cannot change. */
    public @Nullable String stored() {
        return equals(DEFAULT) ? null : json().toString();
    }

    public boolean tellsStoriesOnce() {
        return similar == Similar.ONCE;
    }

    /** With what a reader chooses on the pages. */
    public AlertOptions withChoicesOf(AlertOptions chosen) {
        return new AlertOptions(chosen.similar, chosen.sort, webhookFormat);
    }

    static AlertOptions read(Fields fields) {
        return new AlertOptions(
                requireNonNullElse(EnumField.read(fields, "similar", Similar.values()), DEFAULT.similar),
                requireNonNullElse(EnumField.read(fields, "sort", DigestSort.values()), DEFAULT.sort),
                requireNonNullElse(
                        EnumField.read(fields, "webhookFormat", WebhookFormat.values()), DEFAULT.webhookFormat));
    }

    /** Those that are not at their default. */
    ObjectNode json() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        if (similar != DEFAULT.similar) {
            json.put("similar", similar.label());
        }
        if (sort != DEFAULT.sort) {
            json.put("sort", sort.label());
        }
        return webhookFormat == DEFAULT.webhookFormat ? json : json.put("webhookFormat", webhookFormat.label());
    }
}

package dev.tipoff.core.input;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one JSON object. {@code time_zone} and {@code TimeZone} stand in for {@code timeZone}, which wins where
 * both are there. A field that is {@code null} is absent.
 */
public final class Fields {
    private final JsonNode object;
    private final Map<String, JsonNode> byKey = new HashMap<>();

    /** @param what names the object at the start of a sentence, such as "An article" */
    public Fields(String what, JsonNode object) {
        if (!object.isObject()) {
            throw new BadInput(what + " must be a JSON object, not " + describe(object) + ".");
        }
        this.object = object;
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (!field.getValue().isNull()) {
                byKey.putIfAbsent(key(field.getKey()), field.getValue());
            }
        }
    }

    /** What all spellings of a name have in common. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder(name.length());
        name.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(key::appendCodePoint);
        return key.toString();
    }

    public @Nullable JsonNode get(String name) {
        return object.hasNonNull(name) ? object.get(name) : byKey.get(key(name));
    }

    /** The first of these names that the object has, or else the very first. */
    public String nameInUse(String name, String... others) {
        if (get(name) == null) {
            for (String other : others) {
                if (get(other) != null) {
                    return other;
                }
            }
        }
        return name;
    }

    /** Text or a number, untouched. */
    public @Nullable String raw(String name) {
        JsonNode value = get(name);
        return value == null ? null : scalar(name, value);
    }

    /** Untouched, and absent where it is blank. */
    public @Nullable String filled(String name) {
        String raw = raw(name);
        return raw == null || Text.trim(raw).isEmpty() ? null : raw;
    }

    /** As {@link Text#oneLine} cleans it, and absent where nothing is left. */
    public @Nullable String line(String name) {
        String raw = raw(name);
        return raw == null ? null : unlessEmpty(Text.oneLine(raw));
    }

    /** As {@link Text#lines} cleans it, and absent where nothing is left. */
    public @Nullable String lines(String name) {
        String raw = raw(name);
        return raw == null ? null : unlessEmpty(Text.lines(raw));
    }

    /** One value or a list of them, each on one line, without blanks and repeats. */
    public List<String> list(String name) {
        JsonNode value = get(name);
        if (value == null) {
            return List.of();
        }
        List<String> items = new ArrayList<>();
        Iterable<JsonNode> given = value.isArray() ? value : List.of(value);
        for (JsonNode item : given) {
            if (!item.isNull()) {
                items.add(Text.oneLine(scalar(value.isArray() ? "Each item of " + name : name, item)));
            }
        }
        return items.stream().filter(item -> !item.isEmpty()).distinct().toList();
    }

    /** False where it is absent. A doubtful value is refused, since a wrong guess could show or send too much. */
    public boolean flag(String name) {
        JsonNode value = get(name);
        return value != null && flag(name, value);
    }

    public static boolean flag(String name, JsonNode value) {
        if (!isTrue(value) && !Set.of("false", "no", "0").contains(word(value))) {
            throw new BadInput(name + " must be true or false, not " + describe(value) + ".");
        }
        return isTrue(value);
    }

    public static boolean isTrue(JsonNode value) {
        return Set.of("true", "yes", "1").contains(word(value));
    }

    private static String word(JsonNode value) {
        return Text.trim(value.asText()).toLowerCase(Locale.ROOT);
    }

    public @Nullable Instant instant(String name) {
        String raw = filled(name);
        return raw == null ? null : Timestamps.parse(name, raw);
    }

    /** Text or a number, as text. */
    public static String scalar(String name, JsonNode value) {
        if (value.isTextual() || value.isIntegralNumber()) {
            return value.asText();
        }
        if (!value.isNumber()) {
            throw new BadInput(name + " must be text, not " + describe(value) + ".");
        }
        if (value.asText().contains("E") || !Double.isFinite(value.doubleValue())) {
            throw new BadInput(name + " " + Text.quote(value.asText())
                    + " has an exponent, and may have lost digits. Write it in full, in quotes.");
        }
        // Data frames and spreadsheets write 17 as 17.0.
        BigDecimal number = value.decimalValue();
        return number.stripTrailingZeros().scale() <= 0 ? number.toBigInteger().toString() : number.toPlainString();
    }

    /** As an error message shows it. */
    public static String describe(JsonNode value) {
        return switch (value.getNodeType()) {
            case ARRAY -> "a list";
            case OBJECT -> "an object";
            case STRING -> Text.quote(value.asText());
            case MISSING -> "nothing";
            default -> Text.shorten(value.asText(), 60);
        };
    }

    private static @Nullable String unlessEmpty(String text) {
        return text.isEmpty() ? null : text;
    }
}

package dev.tipoff.core.i18n;

import static java.util.Objects.requireNonNull;

import com.ibm.icu.text.MessageFormat;
import com.ibm.icu.text.NumberFormat;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.install.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The messages of one language, in ICU's format. Safe to share between threads. */
public final class Messages {
    /** Those that every bundle comes in. */
    public static final List<String> LANGUAGES = List.of("en", "de", "fr", "es");

    /** This module's bundle: query errors and warnings, and what is wrong with an address. */
    public static final String CORE = "core";

    private static final Messages CORE_IN_ENGLISH = new Messages(Locale.ENGLISH, bundle(CORE, "en"));

    static {
        // For its first number format, ICU lists the locales in its jar. A native image has the jar only while it is
        // built, and a later list would lack aliases such as pa-PK.
        NumberFormat.getInstance(Locale.ENGLISH);
    }

    private final Locale locale;
    private final Map<String, String> patterns;
    private final Map<String, MessageFormat> formats = new ConcurrentHashMap<>();

    public Messages(Locale locale, Map<String, String> patterns) {
        this.locale = locale;
        this.patterns = Map.copyOf(patterns);
    }

    static Messages ofCore() {
        return CORE_IN_ENGLISH;
    }

    /** The patterns of a built-in bundle, by their keys. */
    public static Map<String, String> bundle(String name, String language) {
        String file = "/messages/" + name + "_" + language + ".properties";
        return read(file, Resources.text(Messages.class, file));
    }

    /** The same of a file's text. */
    public static Map<String, String> read(String file, String text) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInput(file + " cannot be read: " + e.getMessage());
        }
        return properties.stringPropertyNames().stream().collect(Collectors.toMap(key -> key, properties::getProperty));
    }

    public Locale locale() {
        return locale;
    }

    public Optional<String> pattern(String key) {
        return Optional.ofNullable(patterns.get(key));
    }

    public String say(Message message) {
        MessageFormat format = formats.computeIfAbsent(
                message.key(),
                key -> new MessageFormat(
                        requireNonNull(patterns.get(key), () -> "There is no message " + key), locale));
        Object[] values = message.values().stream()
                .map(value -> value instanceof Message part ? say(part) : value)
                .toArray();
        synchronized (format) {
            return format.format(values);
        }
    }
}

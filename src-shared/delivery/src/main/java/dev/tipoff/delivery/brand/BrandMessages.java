package dev.tipoff.delivery.brand;

import static java.util.Objects.requireNonNull;

import com.ibm.icu.util.ULocale;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.i18n.Messages;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.text.OneLine;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Lays a brand folder's {@code messages_LANGUAGE.properties} over the built-in messages, and refuses what would fail later. */
final class BrandMessages {
    static final List<String> BUNDLES = List.of(Messages.CORE, "pages", "mail");

    private static final Logger LOG = Logger.getLogger(BrandMessages.class);
    private static final Pattern FILE = Pattern.compile("messages_(.+)\\.properties");
    private static final Pattern NUMBER = Pattern.compile("\\{(\\d), *(plural|number)");
    private static final int MOST_VALUES = 10;

    private static final Map<String, Map<String, String>> BUILT_IN = Messages.LANGUAGES.stream()
            .collect(Collectors.toUnmodifiableMap(
                    language -> language,
                    language -> BUNDLES.stream()
                            .flatMap(bundle -> Messages.bundle(bundle, language).entrySet().stream())
                            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue))));
    private static final Map<String, String> ENGLISH = requireNonNull(BUILT_IN.get("en"));

    private final BrandFolder folder;
    private final Map<String, String> files = new TreeMap<>();

    BrandMessages(BrandFolder folder) {
        this.folder = folder;
        folder.names().forEach(name -> languageOf(name).ifPresent(tag -> files.put(tag.value(), name)));
    }

    /** Nothing for any other file. */
    static Optional<LanguageTag> languageOf(String file) {
        Matcher name = FILE.matcher(file);
        return name.matches() ? LanguageTag.read(name.group(1)) : Optional.empty();
    }

    static void requireKnown(String file, Stream<String> keys) {
        List<String> unknown = keys.filter(key -> !ENGLISH.containsKey(key) && !key.startsWith(Words.LABEL))
                .sorted()
                .toList();
        if (!unknown.isEmpty()) {
            throw new BadInput(file + " has keys that no page uses: " + String.join(", ", unknown));
        }
    }

    Stream<LanguageTag> languages() {
        return Stream.concat(Messages.LANGUAGES.stream(), files.keySet().stream())
                .map(LanguageTag::new);
    }

    Words words(LanguageTag language, PlainWords plain, FieldLabels labels) {
        Locale locale = Locale.forLanguageTag(language.value());
        Map<String, String> patterns = new HashMap<>();
        language.withParents().forEach(tag -> {
            if (files.containsKey(tag)) {
                read(files.get(tag), locale).forEach(patterns::putIfAbsent);
            }
            BUILT_IN.getOrDefault(tag, Map.of()).forEach(patterns::putIfAbsent);
        });
        patterns.put(Words.LANGUAGE, language.value());
        patterns.putIfAbsent(Message.VERBATIM, "{0}");
        patterns.putIfAbsent("language_name", language.value());
        patterns.putIfAbsent("direction", ULocale.forLocale(locale).isRightToLeft() ? "rtl" : "ltr");
        List<String> missing = ENGLISH.keySet().stream()
                .filter(key -> !patterns.containsKey(key))
                .sorted()
                .toList();
        if (!missing.isEmpty() && files.containsKey(language.value())) {
            LOG.warnf(
                    "%s lacks %d messages, which readers get in English: %s",
                    folder.describe(files.get(language.value())),
                    missing.size(),
                    OneLine.of(String.join(", ", missing), 300));
        }
        ENGLISH.forEach(patterns::putIfAbsent);
        checkDates(PlainWords.FILE, plain.byKey());
        return new Words(new Messages(locale, patterns), plain, labels);
    }

    /** Each message is tried with values of the kinds that it will get. */
    private Map<String, String> read(String file, Locale locale) {
        Map<String, String> patterns =
                Messages.read(folder.describe(file), folder.text(file).orElseThrow());
        requireKnown(folder.describe(file), patterns.keySet().stream());
        checkDates(file, patterns);
        Messages messages = new Messages(locale, patterns);
        for (String key : patterns.keySet()) {
            Object[] values = Collections.nCopies(MOST_VALUES, "text").toArray(new Object[0]);
            NUMBER.matcher(ENGLISH.getOrDefault(key, ""))
                    .results()
                    .forEach(place -> values[Integer.parseInt(place.group(1))] = 1);
            try {
                messages.say(Message.of(key, values));
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw unusable(file, key, e);
            }
        }
        return patterns;
    }

    /** The JDK's formatter refuses more than ICU's, such as an hour in a day's pattern. */
    private void checkDates(String file, Map<String, String> patterns) {
        LocalDateTime sample = LocalDate.EPOCH.atStartOfDay();
        for (Words.DateStyle style : Words.DateStyle.values()) {
            try {
                if (patterns.containsKey(style.key())) {
                    DateTimeFormatter.ofPattern(patterns.get(style.key()), Locale.US)
                            .formatTo(
                                    style == Words.DateStyle.DAY ? sample.toLocalDate() : sample, new StringBuilder());
                    new Words(new Messages(Locale.US, patterns), PlainWords.NONE, FieldLabels.NONE).date(style, sample);
                }
            } catch (IllegalArgumentException | DateTimeException e) {
                throw unusable(file, style.key(), e);
            }
        }
    }

    private BadInput unusable(String file, String key, RuntimeException cause) {
        return new BadInput(key + " of " + folder.describe(file) + " cannot be used: " + cause.getMessage());
    }
}

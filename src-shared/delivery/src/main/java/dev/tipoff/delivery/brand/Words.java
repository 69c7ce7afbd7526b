package dev.tipoff.delivery.brand;

import com.ibm.icu.text.SimpleDateFormat;
import com.ibm.icu.util.GregorianCalendar;
import com.ibm.icu.util.TimeZone;
import com.ibm.icu.util.ULocale;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.i18n.Messages;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** All that one publication says to its readers in one language. Safe to share between threads. */
public final class Words {
    /** Each has the message {@code NAME_pattern}, with the letters of Unicode's date patterns. */
    public enum DateStyle {
        DAY,
        DATE,
        TIME,
        DIGEST;

        String key() {
            return name().toLowerCase(Locale.ROOT) + "_pattern";
        }
    }

    static final String LANGUAGE = "language";

    /** Starts the key that translates the label of one of the site's own fields. */
    static final String LABEL = "label_";

    private final Messages messages;
    private final PlainWords plain;
    private final FieldLabels labels;
    private final Map<String, String> withoutValues = new ConcurrentHashMap<>();
    private final Map<DateStyle, SimpleDateFormat> dates = new ConcurrentHashMap<>();

    Words(Messages messages, PlainWords plain, FieldLabels labels) {
        this.messages = messages;
        this.plain = plain;
        this.labels = labels;
    }

    public LanguageTag language() {
        return new LanguageTag(messages.locale().toLanguageTag());
    }

    public String say(String key, Object... values) {
        return values.length == 0
                ? withoutValues.computeIfAbsent(key, any -> say(Message.of(key)))
                : say(Message.of(key, values));
    }

    public String say(Message message) {
        return plain.say(message, messages);
    }

    /** The word for one of a set, such as {@code day_monday}. */
    public String of(String set, Enum<?> member) {
        return say(set + "_" + member.name().toLowerCase(Locale.ROOT));
    }

    /** Nothing for a field that readers are not shown. */
    public Optional<String> label(SiteField field) {
        String key = LABEL + field.name();
        return labels.of(field).map(usual -> pattern(key).isPresent() ? say(key) : usual);
    }

    /** ICU is given the time as the reader's clock shows it, so it needs no zones of its own. */
    public String date(DateStyle style, LocalDateTime time) {
        SimpleDateFormat format = dates.computeIfAbsent(style, any -> {
            ULocale locale = ULocale.forLocale(messages.locale());
            SimpleDateFormat made = new SimpleDateFormat(
                    pattern(style.key()).orElseThrow(), locale.setKeywordValue("calendar", "gregorian"));
            made.setCalendar(new GregorianCalendar(TimeZone.GMT_ZONE, locale));
            return made;
        });
        synchronized (format) {
            return format.format(time.toInstant(ZoneOffset.UTC).toEpochMilli());
        }
    }

    Optional<String> pattern(String key) {
        return plain.get(key).or(() -> messages.pattern(key));
    }
}

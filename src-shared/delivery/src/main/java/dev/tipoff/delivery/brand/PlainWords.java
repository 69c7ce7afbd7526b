package dev.tipoff.delivery.brand;

import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.i18n.Messages;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A brand folder's {@code words.properties}, which is simpler than ICU's format: {@code {0}} is a value, {@code KEY_one}
 * the singular, and nothing else is special.
 */
record PlainWords(Map<String, String> byKey) {
    static final String FILE = "words.properties";
    static final PlainWords NONE = new PlainWords(Map.of());

    private static final String THOUSANDS = "thousands";
    private static final Set<String> OWN_KEYS = Set.of(Words.LANGUAGE, THOUSANDS);
    private static final Pattern PLACE = Pattern.compile("\\{(\\d)}");

    static PlainWords read(BrandFolder folder) {
        Map<String, String> byKey =
                Messages.read(folder.describe(FILE), folder.text(FILE).orElse(""));
        BrandMessages.requireKnown(
                folder.describe(FILE),
                byKey.keySet().stream()
                        .filter(key -> !OWN_KEYS.contains(key))
                        .map(key -> key.replaceFirst("_one$", "")));
        return new PlainWords(byKey);
    }

    /** That of its words, if it says. */
    Optional<LanguageTag> language() {
        return get(Words.LANGUAGE).flatMap(LanguageTag::read);
    }

    Optional<String> get(String key) {
        return Optional.ofNullable(byKey.get(key));
    }

    String say(Message message, Messages others) {
        List<Object> values = message.values();
        boolean one = !values.isEmpty() && values.get(0) instanceof Number count && count.longValue() == 1;
        String text = (one ? get(message.key() + "_one") : Optional.<String>empty())
                .or(() -> get(message.key()))
                .map(pattern -> PLACE.matcher(pattern).replaceAll(place -> {
                    int index = Integer.parseInt(place.group(1));
                    return Matcher.quoteReplacement(
                            index < values.size()
                                    ? others.say(Message.of(Message.VERBATIM, values.get(index)))
                                    : place.group());
                }))
                .orElseGet(() -> others.say(message));
        return byKey.containsKey(THOUSANDS) ? regrouped(text, values, others) : text;
    }

    private String regrouped(String text, List<Object> values, Messages others) {
        String result = text;
        for (Object value : values) {
            if (value instanceof Number) {
                String usual = others.say(Message.of(Message.VERBATIM, value));
                result = result.replace(
                        usual,
                        usual.replaceAll(
                                "\\P{Nd}",
                                Matcher.quoteReplacement(get(THOUSANDS).orElse(""))));
            }
        }
        return result;
    }
}

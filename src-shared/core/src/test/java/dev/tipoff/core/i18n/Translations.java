package dev.tipoff.core.i18n;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Says this module's messages in the built-in languages. */
public final class Translations {
    private static final Map<String, Messages> BY_LANGUAGE = Messages.LANGUAGES.stream()
            .collect(Collectors.toMap(
                    language -> language,
                    language ->
                            new Messages(Locale.forLanguageTag(language), Messages.bundle(Messages.CORE, language))));

    private Translations() {}

    public static String say(String language, Message message) {
        return requireNonNull(BY_LANGUAGE.get(language)).say(message);
    }

    /** Each language has its own words for the message and for those inside it, and fills every place. */
    public static void assertTranslated(Message message) {
        List<String> said = Messages.LANGUAGES.stream()
                .map(language -> say(language, message))
                .toList();

        assertThat(message.key()).isNotEqualTo(Message.verbatim("").key());
        assertThat(said).doesNotHaveDuplicates().noneMatch(text -> text.matches(".*\\{[0-9].*"));
        message.values().stream().filter(Message.class::isInstance).forEach(part -> assertTranslated((Message) part));
    }
}

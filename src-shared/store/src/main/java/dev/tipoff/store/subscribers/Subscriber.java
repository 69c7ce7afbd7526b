package dev.tipoff.store.subscribers;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.i18n.LanguageTag;
import org.jspecify.annotations.Nullable;

/** @param locale absent where each publication's language applies */
public record Subscriber(
        String id, EmailAddress address, @Nullable LanguageTag locale) {
    public @Nullable String localeTag() {
        return locale == null ? null : locale.value();
    }
}

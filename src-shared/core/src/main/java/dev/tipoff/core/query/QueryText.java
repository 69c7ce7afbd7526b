package dev.tipoff.core.query;

import dev.tipoff.text.forms.Language;
import org.jspecify.annotations.Nullable;

/**
 * A query as it was typed, with what it takes to read it.
 *
 * @param language as the caller named it. It chooses the word forms, which are the install's default without it
 */
public record QueryText(String text, @Nullable String language, GrammarVersion version) {

    public static QueryText of(String text) {
        return new QueryText(text, null, GrammarVersion.CURRENT);
    }

    /** Absent where it names none whose word forms are known. */
    public @Nullable Language knownLanguage() {
        return language == null ? null : Language.named(language).orElse(null);
    }

    public QueryText under(GrammarVersion other) {
        return new QueryText(text, language, other);
    }
}

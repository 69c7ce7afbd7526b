package dev.tipoff.core.match;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.text.forms.Language;
import org.jspecify.annotations.Nullable;

/** The setting {@code tipoff.language}: that of the alerts and articles that name none whose word forms are known. */
public record DefaultLanguage(Language language) {

    /** A language such as Japanese has no forms to choose, and the words that its texts borrow are mostly English. */
    public static DefaultLanguage named(String tag) {
        if (!Language.isCodeOrName(tag)) {
            throw new BadInput("tipoff.language is " + Text.quote(tag) + ". Give a language's code, such as de.");
        }
        return new DefaultLanguage(Language.named(tag).orElse(Language.ENGLISH));
    }

    public Language unless(@Nullable Language own) {
        return requireNonNullElse(own, language);
    }
}

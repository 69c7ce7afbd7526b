package dev.tipoff.core.match;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.text.forms.Language;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The language of the alerts and articles that name none whose word forms are known.
 *
 * @param install {@code tipoff.language}
 * @param ofPublications for those that have set their own
 */
public record DefaultLanguage(Language install, Map<Publication, Language> ofPublications) {
    public DefaultLanguage(Language install) {
        this(install, Map.of());
    }

    public static DefaultLanguage named(String tag) {
        return new DefaultLanguage(read("tipoff.language", tag));
    }

    public static DefaultLanguage of(InstallSettings settings) {
        Map<Publication, Language> own = new HashMap<>();
        settings.publications().forEach((name, set) -> {
            Publication publication = new Publication(name);
            set.language().ifPresent(tag -> own.put(publication, read(publication.setting("language"), tag)));
        });
        return new DefaultLanguage(named(settings.language()).install(), Map.copyOf(own));
    }

    public Language of(Publication publication) {
        return ofPublications.getOrDefault(publication, install);
    }

    public Language unless(@Nullable Language own, Publication publication) {
        return own == null ? of(publication) : own;
    }

    /** A language such as Japanese has no forms to choose, and the words that its texts borrow are mostly English. */
    private static Language read(String setting, String tag) {
        if (!Language.isCodeOrName(tag)) {
            throw new BadInput(setting + " is " + Text.quote(tag) + ". Give a language's code, such as de.");
        }
        return Language.named(tag).orElse(Language.ENGLISH);
    }
}

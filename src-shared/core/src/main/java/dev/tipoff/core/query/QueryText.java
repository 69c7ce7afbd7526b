package dev.tipoff.core.query;

import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.text.forms.Language;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A query as it was typed, with what it takes to read it.
 *
 * @param language as the caller named it. It chooses the word forms, which are the install's default without it
 * @param fields those of the site's own that the text names, with the types that they had when it was typed
 * @param publication whose articles it searches
 */
public record QueryText(
        String text, @Nullable String language, GrammarVersion version, SiteFields fields, Publication publication) {
    private static final Pattern NAME = Pattern.compile("(?<![A-Za-z0-9_])(?=(" + SiteField.NAME + "):)");

    /** One that names no field of the site's own, in the default publication. */
    public QueryText(String text, @Nullable String language, GrammarVersion version) {
        this(text, language, version, SiteFields.NONE, Publication.DEFAULT);
    }

    public static QueryText of(String text) {
        return new QueryText(text, null, GrammarVersion.CURRENT);
    }

    /** Absent where it names none whose word forms are known. */
    public @Nullable Language knownLanguage() {
        return language == null ? null : Language.named(language).orElse(null);
    }

    /** The same text, read by this grammar and with those of these fields that it names. */
    public QueryText under(GrammarVersion grammar, SiteFields declared) {
        if (declared.isEmpty() || !grammar.hasOperators()) {
            return new QueryText(text, language, grammar, SiteFields.NONE, publication);
        }
        List<SiteField> named = NAME.matcher(new TypedText(Text.wellFormed(text)).text())
                .results()
                .map(name -> name.group(1))
                .distinct()
                .flatMap(name -> declared.named(name).stream())
                .distinct()
                .toList();
        return new QueryText(text, language, grammar, new SiteFields(named), publication);
    }

    public QueryText in(Publication other) {
        return new QueryText(text, language, version, fields, other);
    }

    public QueryText withText(String other) {
        return new QueryText(other, language, version, fields, publication);
    }

    public QueryText withLanguage(@Nullable String other) {
        return new QueryText(text, other, version, fields, publication);
    }
}

package dev.tipoff.search.analysis;

import dev.tipoff.text.forms.Language;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What alerts ask of an article: the fields that their queries read, and their languages, by code. Each alert's document
 * lists its own, so the percolator can leave out what none of them needs.
 */
public record Needs(Set<String> names) {

    public static final String FIELD = "needs";

    private static final List<String> LANGUAGES =
            Arrays.stream(Language.values()).map(Language::code).toList();

    public static final Needs NONE = new Needs(Set.of());
    public static final Needs ALL = NONE.with(Stream.concat(LANGUAGES.stream(), ArticleTerms.PARTS.stream()));

    public Needs with(Stream<String> more) {
        return new Needs(Stream.concat(names.stream(), more).collect(Collectors.toUnmodifiableSet()));
    }

    public List<String> languages() {
        return LANGUAGES.stream().filter(names::contains).toList();
    }

    /** All that these leave out. */
    public List<String> others() {
        return ALL.names.stream().filter(name -> !names.contains(name)).toList();
    }
}

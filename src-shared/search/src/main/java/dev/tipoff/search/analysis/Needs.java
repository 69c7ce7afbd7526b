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

    /** To be told which lists have an entry in it. */
    static final String LISTS = "lists";

    public static final Needs NONE = new Needs(Set.of());
    public static final Needs ALL = NONE.with(Arrays.stream(Language.values()).map(Language::code))
            .with(ArticleTerms.PARTS.stream())
            .with(Stream.of(LISTS, AlertArea.FIELD));

    public Needs with(Stream<String> more) {
        return new Needs(Stream.concat(names.stream(), more).collect(Collectors.toUnmodifiableSet()));
    }

    public List<Language> languages() {
        return Arrays.stream(Language.values())
                .filter(language -> names.contains(language.code()))
                .toList();
    }

    public boolean hasAreas() {
        return names.contains(AlertArea.FIELD);
    }

    public boolean hasLists() {
        return names.contains(LISTS);
    }

    /** All that these leave out. */
    public List<String> others() {
        return ALL.names.stream().filter(name -> !names.contains(name)).toList();
    }
}

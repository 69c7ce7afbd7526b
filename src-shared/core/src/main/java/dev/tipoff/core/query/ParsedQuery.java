package dev.tipoff.core.query;

import dev.tipoff.core.publication.Publication;
import dev.tipoff.text.forms.Language;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An accepted query.
 *
 * @param interpretation the query's one canonical spelling, which parses back to an equal {@code query}
 * @param warnings in the order of their positions
 * @param language absent where the publication's default applies
 * @param publication whose articles it searches
 */
public record ParsedQuery(
        Query query,
        String interpretation,
        List<Warning> warnings,
        @Nullable Language language,
        Publication publication) {
    public ParsedQuery {
        warnings = List.copyOf(warnings);
    }

    /** The names of the lists that it uses. */
    public Set<String> lists() {
        return query.parts()
                .filter(Query.Listed.class::isInstance)
                .map(part -> ((Query.Listed) part).list())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}

package dev.tipoff.core.query;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A part of a query that keeps an article from matching.
 *
 * @param term as the query language spells it
 */
public record FailedTerm(Cause cause, String term) {

    public enum Cause {
        /** The article lacks a word, a phrase or a prefix. */
        MISSING,
        /** The article has what the query excludes. */
        EXCLUDED,
        /** The article lacks a value that the query asks for, such as a category or a price in range. */
        FILTER;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * @param present whether the article has a part of the query that is no group
     * @return nothing if, and only if, the article matches
     */
    public static List<FailedTerm> of(Query query, Predicate<Query> present) {
        if (query instanceof Query.All all) {
            return Stream.concat(
                            all.required().stream().flatMap(part -> of(part, present).stream()),
                            all.excluded().stream()
                                    .flatMap(part -> hits(part, present))
                                    .map(hit -> new FailedTerm(Cause.EXCLUDED, Interpretation.of(hit))))
                    .distinct()
                    .toList();
        }
        if (query instanceof Query.Any any) {
            List<List<FailedTerm>> options =
                    any.options().stream().map(option -> of(option, present)).toList();
            return options.stream().anyMatch(List::isEmpty)
                    ? List.of()
                    : options.stream().flatMap(List::stream).distinct().toList();
        }
        Cause cause = query instanceof Query.Filter ? Cause.FILTER : Cause.MISSING;
        return present.test(query) ? List.of() : List.of(new FailedTerm(cause, Interpretation.of(query)));
    }

    private static Stream<Query> hits(Query excluded, Predicate<Query> present) {
        if (excluded instanceof Query.Any any) {
            return any.options().stream().flatMap(option -> hits(option, present));
        }
        return of(excluded, present).isEmpty() ? Stream.of(excluded) : Stream.empty();
    }
}

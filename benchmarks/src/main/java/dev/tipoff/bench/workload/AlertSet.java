package dev.tipoff.bench.workload;

import java.util.List;
import java.util.Map;

/**
 * Searches, and what an install needs before it takes them.
 *
 * @param fields the type of each field of the site's own
 * @param lists the entries of each named list
 */
public record AlertSet(List<SearchSpec> searches, Map<String, String> fields, Map<String, List<String>> lists) {
    public AlertSet(List<SearchSpec> searches) {
        this(searches, Map.of(), Map.of());
    }

    public static AlertSet ofWords(List<String> queries) {
        return new AlertSet(queries.stream().map(SearchSpec::ofWords).toList());
    }
}

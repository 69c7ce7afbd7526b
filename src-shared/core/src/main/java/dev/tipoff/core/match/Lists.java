package dev.tipoff.core.match;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.query.Query;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** The named lists of one moment, or some of them. */
public record Lists(Map<String, PreparedList> byName) {
    public static final Lists NONE = new Lists(Map.of());

    public static Lists of(Collection<PreparedList> lists) {
        return new Lists(lists.stream().collect(Collectors.toUnmodifiableMap(PreparedList::name, list -> list)));
    }

    /** One that was not loaded must not pass for empty, which would miss matches without a word. */
    public PreparedList get(Query.Listed use) {
        return requireNonNull(byName.get(use.list()), () -> "The list " + use.list() + " was not loaded");
    }
}

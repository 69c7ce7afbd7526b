package dev.tipoff.bench.measure;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * How what came differs from what should have come exactly once.
 *
 * @param repeated an entry for every copy after the first
 */
public record Comparison<T>(int received, List<T> missing, List<T> repeated, List<T> unexpected) {
    private static final int EXAMPLES = 3;

    public static <T> Comparison<T> of(Collection<T> expected, Collection<T> actual) {
        Set<T> wanted = new HashSet<>(expected);
        Set<T> seen = new HashSet<>();
        List<T> repeated = new ArrayList<>();
        List<T> unexpected = new ArrayList<>();
        for (T item : actual) {
            if (!seen.add(item)) {
                repeated.add(item);
            } else if (!wanted.contains(item)) {
                unexpected.add(item);
            }
        }
        List<T> missing = expected.stream().filter(item -> !seen.contains(item)).toList();
        return new Comparison<>(actual.size(), missing, repeated, unexpected);
    }

    /** Nothing received is no pass, since it shows nothing. */
    public boolean passes() {
        return received > 0 && missing.isEmpty() && repeated.isEmpty() && unexpected.isEmpty();
    }

    public String summary() {
        return String.format(
                Locale.ROOT,
                "%,d received, %s, %s, %s",
                received,
                count(missing, "missing"),
                count(repeated, "repeated"),
                count(unexpected, "unexpected"));
    }

    private String count(List<T> items, String what) {
        String examples = items.isEmpty() ? "" : " such as " + items.subList(0, Math.min(EXAMPLES, items.size()));
        return String.format(Locale.ROOT, "%,d %s%s", items.size(), what, examples);
    }
}

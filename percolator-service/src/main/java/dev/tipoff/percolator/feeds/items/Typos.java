package dev.tipoff.percolator.feeds.items;

import dev.tipoff.core.input.NearMiss;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a title or a slug that was mended from another one. */
final class Typos {

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+|\\p{N}+");

    /** One letter makes another word of a shorter one, and one digit another number of any. */
    private static final Pattern MENDABLE = Pattern.compile("[\\p{L}\\p{M}]{4,}");

    private Typos() {}

    /** Whether they differ at most in letter case, punctuation and the spelling of one word. */
    static boolean explain(String one, String other) {
        List<String> before = words(one);
        List<String> after = words(other);
        if (before.isEmpty() || before.size() != after.size()) {
            return false;
        }
        int[] changed = IntStream.range(0, before.size())
                .filter(i -> !before.get(i).equals(after.get(i)))
                .toArray();
        return changed.length == 0 || (changed.length == 1 && isSlip(before.get(changed[0]), after.get(changed[0])));
    }

    private static boolean isSlip(String one, String other) {
        return MENDABLE.matcher(one).matches()
                && MENDABLE.matcher(other).matches()
                && Math.abs(one.length() - other.length()) <= 1
                && NearMiss.among(List.of(one), other).isPresent();
    }

    private static List<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}

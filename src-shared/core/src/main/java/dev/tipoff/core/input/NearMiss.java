package dev.tipoff.core.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Tells a misspelt name from one that means something else. */
public final class NearMiss {
    private static final int LONGEST = 40;

    /** In a shorter name, two slips make another word. */
    private static final int LONG_NAME = 7;

    private static final int SHORTEST_START = 4;

    private NearMiss() {}

    /** The name that was probably meant: in another spelling, with a slip or two, or with an ending more or less. */
    public static Optional<String> among(Collection<String> names, String given) {
        String typed = Fields.key(given);
        return typed.length() > LONGEST
                ? Optional.empty()
                : names.stream()
                        .filter(name -> isNear(Fields.key(name), typed))
                        .min(Comparator.comparingInt((String name) -> slips(Fields.key(name), typed))
                                .thenComparing(name -> name));
    }

    private static boolean isNear(String name, String typed) {
        return slips(name, typed) <= (name.length() < LONG_NAME ? 1 : 2)
                || (Math.min(name.length(), typed.length()) >= SHORTEST_START
                        && (name.startsWith(typed) || typed.startsWith(name)));
    }

    /** Letters that are added, left out, replaced or swapped. */
    private static int slips(String one, String other) {
        int[][] cost = new int[one.length() + 1][other.length() + 1];
        for (int i = 0; i <= one.length(); i++) {
            for (int j = 0; j <= other.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                boolean swapped = i > 1
                        && j > 1
                        && one.charAt(i - 1) == other.charAt(j - 2)
                        && one.charAt(i - 2) == other.charAt(j - 1);
                cost[i][j] = Math.min(
                        Math.min(cost[i - 1][j], cost[i][j - 1]) + 1,
                        swapped ? Math.min(replaced, cost[i - 2][j - 2] + 1) : replaced);
            }
        }
        return cost[one.length()][other.length()];
    }
}

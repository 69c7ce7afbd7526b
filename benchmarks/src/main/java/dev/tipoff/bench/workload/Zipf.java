package dev.tipoff.bench.workload;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Ranks from a first one on, each as likely as the inverse of its place. */
final class Zipf {
    private final double[] upTo;

    Zipf(int firstRank, int ranks) {
        upTo = new double[ranks];
        Arrays.setAll(upTo, rank -> rank < firstRank ? 0 : 1.0 / (rank + 1));
        for (int rank = 1; rank < ranks; rank++) {
            upTo[rank] += upTo[rank - 1];
        }
    }

    int draw(SplittableRandom random) {
        int found = Arrays.binarySearch(upTo, random.nextDouble(upTo[upTo.length - 1]));
        return found < 0 ? -found - 1 : found;
    }
}

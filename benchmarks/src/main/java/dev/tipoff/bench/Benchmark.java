package dev.tipoff.bench;

import java.util.Locale;

/** The names on the command line. */
enum Benchmark {
    WORDS,
    STORIES,
    MAIN_JOB,
    DELIVERY,
    LATENCY,
    MATCHING,
    LIMITS,
    MIXED,
    CLASSIFIEDS,
    OPERATORS,
    SCALE,
    DIGESTS,
    FAIRNESS,
    COSTLY,
    REFUSALS,
    SEEN,
    BADGE,
    FOOTPRINT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

package dev.tipoff.core.query;

import dev.tipoff.core.input.BadInput;
import java.util.Arrays;

/**
 * An alert's text is read by the grammar that it was saved under, which is its {@code languageVersion}. There is a new
 * one whenever a text that was accepted would be read differently, or refused.
 */
public enum GrammarVersion {
    V1(1),
    /** Keeps the symbols of {@code C++}, {@code .NET} and {@code CO₂}, and an {@code &} inside a phrase. */
    V2(2),
    /** Has the operators for positions, letter case and lists, more wildcards, {@code site:}, and the site's own fields. */
    V3(3);

    public static final GrammarVersion CURRENT = V3;

    private final int number;

    GrammarVersion(int number) {
        this.number = number;
    }

    public static GrammarVersion of(String number) {
        return Arrays.stream(values())
                .filter(version -> String.valueOf(version.number).equals(number))
                .findFirst()
                .orElseThrow(() -> new BadInput("languageVersion must be a whole number from 1 to " + CURRENT.number
                        + ". Leave it out for today's query language."));
    }

    public int number() {
        return number;
    }

    boolean keepsSymbols() {
        return this != V1;
    }

    boolean hasOperators() {
        return compareTo(V3) >= 0;
    }
}

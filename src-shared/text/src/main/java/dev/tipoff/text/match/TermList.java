package dev.tipoff.text.match;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sequences of terms, and where each term is in its text. They are one string, a line for each sequence and a space around each
 * term. That takes a fifth of the memory of a list, and a lookup is a search for a substring. It finds what Lucene's query does.
 */
final class TermList {
    private final String joined;

    /** For each term, the space before it in {@link #joined}, and its start and end in the text. */
    private final int[] places;

    private final int[] starts;
    private final int[] ends;

    TermList(List<List<Term>> sequences) {
        this(sequences.size(), sequences::get);
    }

    /** @param sequences asked for each number once, in order */
    TermList(int count, IntFunction<List<Term>> sequences) {
        IntStream.Builder placed = IntStream.builder();
        IntStream.Builder started = IntStream.builder();
        IntStream.Builder ended = IntStream.builder();
        StringBuilder all = new StringBuilder();
        for (int sequence = 0; sequence < count; sequence++) {
            for (Term term : sequences.apply(sequence)) {
                placed.add(all.length());
                started.add(term.start());
                ended.add(term.end());
                all.append(' ').append(term.text());
            }
            all.append(" \n");
        }
        joined = all.toString();
        places = placed.build().toArray();
        starts = started.build().toArray();
        ends = ended.build().toArray();
    }

    /** Each sequence, with single spaces between its terms. */
    Stream<String> lines() {
        return joined.lines().map(String::trim);
    }

    Stream<String> terms() {
        return IntStream.range(0, places.length).mapToObj(this::term);
    }

    int size() {
        return places.length;
    }

    int start(int index) {
        return starts[index];
    }

    int end(int index) {
        return ends[index];
    }

    boolean endsSequence(int index) {
        return index + 1 == places.length || joined.charAt(places[index + 1] - 1) == '\n';
    }

    Term get(int index) {
        return new Term(term(index), starts[index], ends[index]);
    }

    /** The index of each term in which the piece starts. The space before a term is its own. */
    IntStream having(String piece) {
        return IntStream.iterate(joined.indexOf(piece), at -> at >= 0, at -> joined.indexOf(piece, at + 1))
                .map(at -> Arrays.binarySearch(places, at))
                .map(index -> index >= 0 ? index : -index - 2);
    }

    void markSequence(List<String> wanted, boolean lastIsStart, BitSet found) {
        String sought = ' ' + String.join(" ", wanted) + (lastIsStart ? "" : " ");
        having(sought).forEach(first -> {
            for (int index = first; index < first + wanted.size(); index++) {
                found.set(starts[index], ends[index]);
            }
        });
    }

    /** A word that is wanted twice must be there twice. */
    void markNear(List<String> wanted, int gaps, BitSet found) {
        if (!wanted.stream().allMatch(word -> joined.contains(' ' + word + ' '))) {
            return;
        }
        for (String word : Set.copyOf(wanted)) {
            having(' ' + word + ' ').forEach(first -> markNearFrom(first, wanted, gaps, found));
        }
    }

    private void markNearFrom(int first, List<String> wanted, int gaps, BitSet found) {
        List<String> missing = new ArrayList<>(wanted);
        List<Integer> used = new ArrayList<>();
        for (int index = first;
                index < places.length && !missing.isEmpty() && index - first - used.size() <= gaps;
                index++) {
            if (index > first && endsSequence(index - 1)) {
                return;
            }
            if (missing.remove(term(index))) {
                used.add(index);
            }
        }
        if (missing.isEmpty()) {
            used.forEach(index -> found.set(starts[index], ends[index]));
        }
    }

    String term(int index) {
        return joined.substring(places[index] + 1, joined.indexOf(' ', places[index] + 1));
    }
}

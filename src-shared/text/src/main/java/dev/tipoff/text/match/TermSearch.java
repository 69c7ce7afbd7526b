package dev.tipoff.text.match;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Marks what a lookup finds in one sequence of terms, as Lucene's query of that kind finds it. */
final class TermSearch {

    private TermSearch() {}

    static void markAny(List<Term> terms, List<String> wanted, BitSet found) {
        for (Term term : terms) {
            if (wanted.contains(term.text())) {
                term.mark(found);
            }
        }
    }

    static void markSequence(List<Term> terms, List<String> wanted, boolean lastIsStart, BitSet found) {
        int last = wanted.size() - 1;
        for (int first = 0; first + last < terms.size(); first++) {
            int same = 0;
            while (same < last && terms.get(first + same).text().equals(wanted.get(same))) {
                same++;
            }
            String end = terms.get(first + last).text();
            if (same == last && (lastIsStart ? end.startsWith(wanted.get(last)) : end.equals(wanted.get(last)))) {
                terms.subList(first, first + last + 1).forEach(term -> term.mark(found));
            }
        }
    }

    /** A word that is wanted twice must be there twice. */
    static void markNear(List<Term> terms, List<String> wanted, int gaps, BitSet found) {
        Set<String> words = Set.copyOf(wanted);
        for (int first = 0; first + wanted.size() <= terms.size(); first++) {
            if (words.contains(terms.get(first).text())) {
                List<String> missing = new ArrayList<>(wanted);
                List<Term> used = new ArrayList<>();
                for (int at = first;
                        at < terms.size() && !missing.isEmpty() && at - first - used.size() <= gaps;
                        at++) {
                    if (missing.remove(terms.get(at).text())) {
                        used.add(terms.get(at));
                    }
                }
                if (missing.isEmpty()) {
                    used.forEach(term -> term.mark(found));
                }
            }
        }
    }
}

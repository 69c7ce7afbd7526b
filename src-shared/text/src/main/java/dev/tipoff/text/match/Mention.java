package dev.tipoff.text.match;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Where something was found in {@link WordPositions}: from one word to another, by their numbers. */
public final class Mention {
    /** What a mention is narrowed to, to measure a distance from it. */
    public enum Part {
        WHOLE,
        FIRST_WORD,
        LAST_WORD
    }

    private final int first;
    private final int last;
    private final List<Term> found;

    Mention(int first, int last, List<Term> found) {
        this.first = first;
        this.last = last;
        this.found = found;
    }

    /** Each word of one list with the closest of the other, where at most so many words stand between them. */
    public static List<Mention> following(List<Mention> before, List<Mention> after, int gap) {
        NavigableMap<Integer, Mention> ends = new TreeMap<>();
        NavigableMap<Integer, Mention> starts = new TreeMap<>();
        before.forEach(mention -> ends.put(mention.last, mention));
        after.forEach(mention -> starts.put(mention.first, mention));
        return Stream.concat(
                        before.stream()
                                .flatMap(one -> Stream.ofNullable(starts.higherEntry(one.last))
                                        .map(next -> one.upTo(next.getValue()))),
                        after.stream()
                                .flatMap(one -> Stream.ofNullable(ends.lowerEntry(one.first))
                                        .map(previous -> previous.getValue().upTo(one))))
                .filter(pair -> pair.last - pair.first - 1 <= gap)
                .toList();
    }

    /** As many of them as can be had without two that share a word. */
    public static List<Mention> separate(List<Mention> mentions) {
        List<Mention> separate = new ArrayList<>();
        int taken = -1;
        for (Mention mention :
                mentions.stream().sorted(Comparator.comparingInt(Mention::last)).toList()) {
            if (mention.first > taken) {
                separate.add(mention);
                taken = mention.last;
            }
        }
        return separate;
    }

    public int first() {
        return first;
    }

    public int last() {
        return last;
    }

    /** Sets the characters of the text that were found. */
    public void mark(BitSet characters) {
        found.forEach(term -> characters.set(term.start(), term.end()));
    }

    private Mention upTo(Mention next) {
        return new Mention(
                first,
                next.last,
                Stream.concat(found.stream(), next.found.stream()).toList());
    }
}

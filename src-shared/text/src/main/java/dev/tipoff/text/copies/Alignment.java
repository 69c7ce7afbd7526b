package dev.tipoff.text.copies;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reads two bodies side by side, for as long as they differ only in what outlets change: the dateline, a passage put in or left
 * out, a word of house style. Another name or figure ends that, and so does any other word in the lead, where the news is.
 */
final class Alignment {
    /** Where both texts go on alike. */
    private record Place(int one, int other) {}

    private static final int WORDS_TO_AGREE_AGAIN = 4;
    private static final int LONGEST_PASSAGE = 120;
    private static final int LEAD = 40;
    private static final int LONGEST_REWORDING = 3;
    private static final int WORDS_FOR_A_REWORDING = 25;
    private static final int LONGEST_FOOTER = 60;
    private static final int MOST_FIGURES_IN_A_FOOTER = 2;

    private final Wording one;
    private final Wording other;
    private int inOne;
    private int inOther;
    private int shared;
    private int added;
    private int rewordings;

    private Alignment(Wording one, Wording other) {
        this.one = one;
        this.other = other;
    }

    /** How many words the two share if one is a copy of the other, and else 0. */
    static int sharedWords(Wording one, Wording other) {
        return new Alignment(one, other).read();
    }

    private int read() {
        while (inOne < one.length() && inOther < other.length()) {
            if (one.word(inOne) == other.word(inOther)) {
                inOne++;
                inOther++;
                shared++;
            } else if (!nextAgreement().map(this::skipEdit).orElse(false)) {
                break;
            }
        }
        return rewordings * WORDS_FOR_A_REWORDING <= shared && 3 * added <= shared && endAlike() ? shared : 0;
    }

    private Optional<Place> nextAgreement() {
        Map<Long, Integer> ahead = new HashMap<>();
        for (int at = inOther; at <= Math.min(inOther + LONGEST_PASSAGE, other.length() - WORDS_TO_AGREE_AGAIN); at++) {
            ahead.putIfAbsent(other.shingle(at, WORDS_TO_AGREE_AGAIN), at);
        }
        Place nearest = null;
        for (int at = inOne; at <= Math.min(inOne + LONGEST_PASSAGE, one.length() - WORDS_TO_AGREE_AGAIN); at++) {
            Integer there = ahead.get(one.shingle(at, WORDS_TO_AGREE_AGAIN));
            if (there != null && (nearest == null || at + there < nearest.one() + nearest.other())) {
                nearest = new Place(at, there);
            }
        }
        return Optional.ofNullable(nearest);
    }

    /** Moves on to that place, unless what lies before it is no outlet's edit. */
    private boolean skipEdit(Place next) {
        int ofOne = next.one() - inOne;
        int ofOther = next.other() - inOther;
        int longer = Math.max(ofOne, ofOther);
        boolean oneIsBare = ofOne == 0 || next.one() <= one.dateline();
        boolean otherIsBare = ofOther == 0 || next.other() <= other.dateline();
        if (oneIsBare && otherIsBare) {
            shared = 0;
        } else if ((oneIsBare || otherIsBare)
                && ((shared >= LEAD && longer > LONGEST_REWORDING) || skipsWholeSentences(next))) {
            added += shared < LEAD ? longer : 0;
        } else if (shared >= LEAD
                && longer <= LONGEST_REWORDING
                && !one.hasNameOrFigure(inOne, next.one())
                && !other.hasNameOrFigure(inOther, next.other())) {
            rewordings++;
        } else {
            return false;
        }
        inOne = next.one();
        inOther = next.other();
        return true;
    }

    /** A sentence that is put in may start with the same word or two as the one after it. */
    private boolean skipsWholeSentences(Place next) {
        return IntStream.rangeClosed(0, Math.min(2, Math.min(inOne, inOther)))
                .anyMatch(back -> one.startsSentence(inOne - back)
                        && other.startsSentence(inOther - back)
                        && one.startsSentence(next.one() - back)
                        && other.startsSentence(next.other() - back));
    }

    /** One may go on for as long as it likes. What the other has left must be a footer, and no report in the same words. */
    private boolean endAlike() {
        if (inOne == one.length() || inOther == other.length()) {
            return true;
        }
        if (isSignedFooter(one, inOne) || isSignedFooter(other, inOther)) {
            return true;
        }
        if (one.isFigure(inOne) && other.isFigure(inOther) && !one.startsSentence(inOne)) {
            return false;
        }
        return isFooter(one, inOne) || isFooter(other, inOther);
    }

    private boolean isSignedFooter(Wording text, int from) {
        return text.length() - from <= LONGEST_FOOTER && text.isInFooter(from);
    }

    private boolean isFooter(Wording text, int from) {
        int left = text.length() - from;
        return left <= Math.min(LONGEST_FOOTER, shared / 2)
                && text.figures(from, text.length()) <= MOST_FIGURES_IN_A_FOOTER
                && (text.startsSentence(from) || shared >= LEAD);
    }
}

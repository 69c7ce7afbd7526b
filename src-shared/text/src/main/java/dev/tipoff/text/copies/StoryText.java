package dev.tipoff.text.copies;

import java.util.Comparator;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What it takes to find an article's copies and to know them. To take two stories for one loses mail, so doubt means no. */
public final class StoryText {
    private static final int SHINGLE = 8;
    private static final int SHINGLES_A_KEY = 16;
    private static final int OPENING = 80;
    private static final int SHORTEST_STORY = 8;

    /** Two firms can have the same notice of a dividend, word for word, and nothing longer. */
    private static final int LONGEST_NOTICE = 24;

    /** What stands in for a body, such as "Log in to read on", is no longer. */
    private static final int LONGEST_PLACEHOLDER = 60;

    private static final int FIGURES_OF_A_TABLE = 6;

    /** As agencies start the headline of a correction. */
    private static final Pattern CORRECTION =
            Pattern.compile("(?i)\\W*(?:correct|korrektur|berichtig|rectifica|correcci)");

    private final Wording title;
    private final Wording body;
    private final boolean listing;
    private final boolean correction;
    private final long hash;

    /** @param listing a job, a flat or the like, whose body may be the seller's usual text */
    public StoryText(String title, String body, boolean listing) {
        this.title = new Wording(title);
        this.body = body.isBlank() ? this.title : new Wording(body);
        this.listing = listing;
        this.correction = CORRECTION.matcher(title).lookingAt();
        this.hash = this.title.shingle(0, this.title.length()) * 31 + this.body.shingle(0, this.body.length());
    }

    /** The same for two texts that read alike. */
    public long hash() {
        return hash;
    }

    /**
     * About ten hashes of its opening, of which a copy has at least one. They are chosen by winnowing, so any run of 23 words
     * there gives one. They are stored, and so cannot change.
     */
    public Set<Long> keys() {
        int first = body.dateline();
        int last = Math.max(first, Math.min(body.length(), first + OPENING) - SHINGLE);
        Stream<Long> least = IntStream.rangeClosed(first, Math.max(first, last - SHINGLES_A_KEY + 1))
                .mapToObj(from -> IntStream.rangeClosed(from, Math.min(last, from + SHINGLES_A_KEY - 1))
                        .mapToObj(at -> body.shingle(at, SHINGLE))
                        .min(Comparator.naturalOrder())
                        .orElseThrow());
        return body.length() < SHORTEST_STORY
                ? Set.of()
                : Stream.concat(Stream.of(body.shingle(first, SHINGLE)), least).collect(Collectors.toSet());
    }

    public boolean isCopyOf(StoryText other) {
        int shared = Alignment.sharedWords(body, other.body);
        return shared >= SHORTEST_STORY && correction == other.correction && hasSubjectOf(other, shared);
    }

    /** The same body says nothing where the subject is in the headline alone, as over a notice or a paywall's text. */
    private boolean hasSubjectOf(StoryText other, int shared) {
        if (addsNothingTo(other) || other.addsNothingTo(this)) {
            return true;
        }
        if (listing || other.listing) {
            return false;
        }
        if (shared > LONGEST_PLACEHOLDER
                || body.figures(body.dateline(), body.dateline() + shared) >= FIGURES_OF_A_TABLE) {
            return true;
        }
        return shared > LONGEST_NOTICE
                ? isAboutItsTitle() || other.isAboutItsTitle()
                : opensWithItsSubject() || other.opensWithItsSubject();
    }

    private boolean addsNothingTo(StoryText other) {
        return titleWords().allMatch(word -> other.title.has(word) || (!listing && other.body.has(word)));
    }

    private boolean isAboutItsTitle() {
        return 3 * titleWords().filter(body::has).count() >= title.length();
    }

    private boolean opensWithItsSubject() {
        return title.length() > 0 && title.word(0) == body.word(body.dateline()) && isAboutItsTitle();
    }

    private IntStream titleWords() {
        return IntStream.range(0, title.length()).map(title::word);
    }
}

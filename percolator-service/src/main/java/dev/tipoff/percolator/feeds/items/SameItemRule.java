package dev.tipoff.percolator.feeds.items;

import dev.tipoff.search.feeds.ItemFingerprint;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The ways in which an item can be one that the feed had before, the surest first. To merge two items loses a mail, so a
 * rule applies only to an item whose signature no other item of the reading has.
 */
enum SameItemRule {
    /** Its name stays: its GUID, or its link where it has none. */
    SAME_NAME,
    /** Its name is a URL, and only its spelling has changed. */
    RESPELT_NAME,
    /** Its name has other tracking parameters, or another revision counter. */
    OTHER_TRACKING,
    /** Nothing but its GUID has changed. */
    OTHER_GUID,
    /** Its link and text stay, and its date or its title has changed with its GUID. */
    OTHER_GUID_AND_EDIT,
    /** Its title, text and date stay, and the site builds its links in another way. */
    MOVED,
    /** Its link has the article's number and a slug, and the slug has changed. */
    OTHER_SLUG,
    /** A typo in its title was mended, from which its GUID and link are made. */
    MENDED_TITLE;

    /** An earlier item, and one that may be the same. */
    record Pair(ItemFingerprint before, boolean leftEarlier, PresentItem item) {

        boolean sameTitle() {
            return before.title().equals(item.print().title());
        }

        boolean sameText() {
            return !before.text().isEmpty() && before.text().equals(item.print().text());
        }

        boolean sameDate() {
            return before.published() != null && !otherDate();
        }

        boolean otherDate() {
            return !Objects.equals(before.published(), item.print().published());
        }

        boolean similarTitle() {
            return Typos.explain(before.title(), item.print().title());
        }

        /** Such as a page of the day: nothing but the link ties the two together. */
        boolean reusesLink() {
            return !item.hasGuid()
                    && before.published() != null
                    && item.print().published() != null
                    && otherDate()
                    && !sameText()
                    && !similarTitle();
        }
    }

    /** Four digits or more that are no year and no date. */
    private static final Pattern ARTICLE_NUMBER = Pattern.compile("\\b(?!(?:19|20)(?:\\d\\d){1,3}\\b)\\d{4,}");

    /** Whether it is sure enough to hold between feeds with the same id prefix. */
    boolean crossesFeeds() {
        return compareTo(OTHER_GUID) <= 0;
    }

    /** Whether it takes the latest of several earlier items with the signature. The others need there to be just one. */
    boolean takesLatest() {
        return this == SAME_NAME || this == OTHER_GUID;
    }

    static boolean hasArticleNumber(ItemLink link) {
        return link.parameters().isEmpty()
                && link.fragment().isEmpty()
                && ARTICLE_NUMBER.matcher(link.numbers()).find();
    }

    /** What the two must have in common. The rule is not for an item where the first part is empty. */
    List<String> signature(ItemFingerprint item) {
        String date = Objects.toString(item.published(), "");
        return switch (this) {
            case SAME_NAME -> List.of(item.ownId());
            case RESPELT_NAME -> List.of(item.name());
            case OTHER_TRACKING -> List.of(item.bareName());
            case OTHER_GUID -> List.of(item.link() + item.text(), item.title(), date);
            case OTHER_GUID_AND_EDIT -> List.of(item.text(), item.link());
            case MOVED -> List.of(item.text() + date, item.title());
            case OTHER_SLUG -> List.of(date, item.numbers());
            case MENDED_TITLE -> List.of(item.text(), date, item.numbers(), item.folder());
        };
    }

    /** @param candidates how many items of the reading have found an earlier one with their signature */
    boolean holds(Pair pair, int candidates) {
        ItemFingerprint now = pair.item().print();
        return switch (this) {
            case SAME_NAME, RESPELT_NAME -> !pair.reusesLink();
            case OTHER_TRACKING ->
                Stream.of(pair.similarTitle(), pair.sameText(), pair.sameDate())
                                .filter(same -> same)
                                .count()
                        >= 2;
            // With no date, one that comes after a gap may be a notice that recurs.
            case OTHER_GUID ->
                pair.sameDate()
                        || !pair.leftEarlier()
                        || pair.before().bareName().equals(now.bareName());
            case OTHER_GUID_AND_EDIT ->
                !now.link().isEmpty() && (pair.sameDate() || (pair.similarTitle() && !pair.leftEarlier()));
            // Two links in one folder are two pages, unless several items have changed theirs at once.
            case MOVED ->
                (candidates > 1 && pair.sameDate())
                        || (pair.sameText()
                                && (pair.sameDate() || !pair.leftEarlier())
                                && !pair.before().folder().equals(now.folder()));
            case OTHER_SLUG ->
                hasArticleNumber(pair.item().link())
                        && !pair.before().link().equals(now.link())
                        && (pair.sameText() || pair.similarTitle());
            case MENDED_TITLE -> !pair.sameTitle() && pair.similarTitle();
        };
    }
}

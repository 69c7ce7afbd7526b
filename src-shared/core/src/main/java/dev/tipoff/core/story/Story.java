package dev.tipoff.core.story;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.text.copies.StoryText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * One article's telling of a story.
 *
 * @param outlet its source, or else its site, or else its own id
 */
public record Story(
        String articleId, Instant date, String outlet, StoryMarks marks, ArticleFields fields, StoryText text) {
    /** The same words or the same page a week later are another week's report. Only a {@code storyId} holds for longer. */
    public static final Duration SPAN = Duration.ofDays(3);

    /** Its copies by their text are listed under this. An edit gives another. */
    public String ownKey() {
        return Sha256.key(
                "copies", articleId, date.toString(), Long.toString(text.hash()), marks.toString(), fields.toString());
    }

    /** Those under which all of its copies are listed. */
    public List<String> copyKeys() {
        return Stream.concat(Stream.of(ownKey()), markKeys().stream()).toList();
    }

    /** Those that it shares with every article of its story id or page. */
    public List<String> markKeys() {
        return Stream.concat(Stream.ofNullable(marks.id()), Stream.ofNullable(marks.page()))
                .toList();
    }

    /** Those that it shares with the articles that {@link #hasTextOf} may hold for. */
    public List<String> textKeys() {
        return text.keys().stream().map(Long::toHexString).toList();
    }

    /** Whether an article of that date, which is listed under that one of its {@link #copyKeys}, is a copy. */
    public boolean reaches(String key, Instant otherDate) {
        return key.equals(marks.id()) || isNear(otherDate);
    }

    /** Two flats with one description and different rents are two stories. */
    public boolean hasTextOf(Story other) {
        return isNear(other.date) && fields.equals(other.fields) && text.isCopyOf(other.text);
    }

    private boolean isNear(Instant other) {
        return Duration.between(date, other).abs().compareTo(SPAN) <= 0;
    }
}

package dev.tipoff.feeds;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Html;
import dev.tipoff.core.input.Text;
import dev.tipoff.text.OneLine;
import java.time.Instant;
import java.util.stream.Stream;
import org.jdom2.located.Located;
import org.jspecify.annotations.Nullable;

/**
 * An entry in plain text, which lacks only its id. What is missing is empty.
 *
 * @param url a web address
 */
record PlainEntry(
        FeedEntry entry,
        String url,
        String title,
        String body,
        String summary,
        @Nullable Instant published,
        @Nullable Instant updated) {

    private static final int LONGEST_NAME = 500;
    private static final int TITLE_FROM_TEXT = 100;

    static PlainEntry of(FeedEntry entry, String base, boolean restricted) {
        String content = entry.content().text();
        String description = entry.summary().text();
        String body = !content.isEmpty()
                ? content
                : !description.isEmpty()
                        ? description
                        : ExtensionFields.mediaDescription(entry.element()).text();
        // A summary is shown where the body is not, so it must not be the body again.
        String summary = Html.withoutSeparators(description).equals(Html.withoutSeparators(body)) ? "" : description;
        String title = Text.oneLine(Html.withoutSeparators(entry.title().text()));
        if (title.isEmpty()) {
            title = OneLine.of(restricted || !summary.isEmpty() ? summary : body, TITLE_FROM_TEXT);
        }
        if (title.isEmpty()) {
            throw new BadInput("The item has no title, and no text that could be shown in its place.");
        }
        return new PlainEntry(
                entry,
                FeedLinks.resolve(entry.link(), entry.element(), base),
                title,
                body,
                summary,
                Dates.parse(ExtensionFields.published(entry.element())),
                Dates.parse(ExtensionFields.updated(entry.element())));
    }

    static int lineOf(FeedEntry entry) {
        return ((Located) entry.element()).getLine();
    }

    /** What follows the prefix in its id: the feed's own id for it, or its link, or a hash of what little it has. */
    String name() {
        String given = entry.guid().isEmpty() ? url : entry.guid();
        if (given.isEmpty()) {
            return Sha256.key(title, published != null ? published.toString() : Html.withoutSeparators(body));
        }
        return given.length() > LONGEST_NAME || Text.hasControls(given) ? Sha256.key(given) : given;
    }

    /** Tells it from other items of the same name, since feeds repeat ids and links by mistake. */
    String key() {
        return !entry.guid().isEmpty() && !url.isEmpty()
                ? Sha256.key(name(), url)
                : Sha256.key(name(), title, String.valueOf(published));
    }

    Stream<String> unreadDates() {
        return Stream.of(
                        published == null ? ExtensionFields.published(entry.element()) : "",
                        updated == null ? ExtensionFields.updated(entry.element()) : "")
                .filter(date -> !date.isEmpty());
    }
}

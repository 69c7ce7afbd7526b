package dev.tipoff.feeds;

import dev.tipoff.core.input.Html;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.input.Text;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Text from a feed, which may be plain or HTML. */
record TextConstruct(String value, boolean html) {

    static final TextConstruct NONE = new TextConstruct("", false);

    /** Parsed, it can take fifty times the memory. */
    private static final int LONGEST_HTML = 2_000_000;

    static TextConstruct plain(@Nullable String value) {
        return value == null ? NONE : new TextConstruct(value, false);
    }

    static TextConstruct html(@Nullable String value) {
        return value == null ? NONE : new TextConstruct(value, true);
    }

    /** RSS does not say whether a title or a name is HTML. Its tags stay, as text, and its entities are decoded. */
    static String label(@Nullable String value) {
        return value == null ? "" : Text.oneLine(Parser.unescapeEntities(value, true));
    }

    String text() {
        if (html && value.length() > LONGEST_HTML) {
            throw new OverLimit("The item has more than 2,000,000 characters of HTML.");
        }
        return html ? Html.text(value) : Text.lines(value);
    }
}

package dev.tipoff.core.input;

import static dev.tipoff.text.tokens.Tokenizer.PARAGRAPH_SEPARATOR;
import static dev.tipoff.text.tokens.Tokenizer.PART_SEPARATOR;

import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;

public final class Html {

    private static final String BLOCKS =
            "p, div, h1, h2, h3, h4, h5, h6, ul, ol, li, dl, dt, dd, table, caption, th, td,"
                    + " blockquote, pre, hr, figure, figcaption, section, article, aside, header, footer, nav, main, address";

    private static final String LINE_BREAK = "\u2028";
    private static final Pattern GAP =
            Pattern.compile("[ " + LINE_BREAK + PARAGRAPH_SEPARATOR + "]{2,}+|" + LINE_BREAK);

    private Html() {}

    /** The words that a browser would show, with a separator between two blocks and one before a superscript. */
    public static String text(String html) {
        Element page = Jsoup.parse(html).body();
        page.select("script, style, template, noscript, iframe").remove();
        page.select(BLOCKS)
                .forEach(block -> block.prependText(PARAGRAPH_SEPARATOR).appendText(PARAGRAPH_SEPARATOR));
        page.select("br").forEach(lineBreak -> lineBreak.appendText(LINE_BREAK));
        page.select("sup").forEach(superscript -> superscript.prependText(PART_SEPARATOR));
        return Text.lines(GAP.matcher(page.text()).replaceAll(gap -> closed(gap.group())));
    }

    /** The text as format version 1 made it of the same HTML, for the hashes that tell an edit from a repeat. */
    public static String withoutSeparators(String text) {
        return text.replace(PARAGRAPH_SEPARATOR, " ").replace(PART_SEPARATOR, "");
    }

    /** Two line breaks make a paragraph, and one may only wrap a line. */
    private static String closed(String gap) {
        if (gap.contains(PARAGRAPH_SEPARATOR) || gap.indexOf(LINE_BREAK) != gap.lastIndexOf(LINE_BREAK)) {
            return PARAGRAPH_SEPARATOR;
        }
        return gap.contains(LINE_BREAK) ? " " : gap;
    }
}

package dev.tipoff.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.feeds.Feed;
import dev.tipoff.feeds.FeedOptions;
import dev.tipoff.feeds.FeedReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an RSS or Atom file, which is held in memory as a whole.
 *
 * @param charset takes the place of the one that the file declares
 */
record FeedRecords(FeedOptions options, @Nullable Charset charset, RecordSink sink) {

    private static final int PREVIEW_BYTES = 1024;

    /** A tag, after any byte-order mark and white space. The zeros are those of UTF-16. */
    private static final Pattern XML_START = Pattern.compile("(?:\\xEF\\xBB\\xBF|\\xFF\\xFE|\\xFE\\xFF)?[\\s\\x00]*<");

    /** Leaves the stream where it was. */
    static boolean isXml(BufferedInputStream bytes) throws IOException {
        bytes.mark(PREVIEW_BYTES);
        String start = new String(bytes.readNBytes(PREVIEW_BYTES), StandardCharsets.ISO_8859_1);
        bytes.reset();
        return XML_START.matcher(start).lookingAt();
    }

    void read(InputStream source) throws IOException {
        XmlFile file =
                XmlFile.read(source, charset, "The feed is larger than 64 MB. Split it, or give JSON Lines or CSV.");
        Feed feed = new FeedReader(new ArticleJson(Integer.MAX_VALUE), options).read(file.text());
        for (Feed.Item item : feed.items()) {
            String json = new String(ArticleJson.write(item.article()), UTF_8);
            file.faultIn(json)
                    .ifPresentOrElse(
                            cause -> sink.broken(item.line(), cause),
                            () -> sink.record(item.line(), JsonInput.parse(json)));
        }
        feed.refused().forEach(item -> sink.broken(item.line(), item.cause()));
        if (!feed.unreadDates().isEmpty()) {
            sink.note("Dates such as " + Text.quote(feed.unreadDates().get(0))
                    + " are left out: they are neither RFC 822 nor ISO 8601.");
        }
    }
}

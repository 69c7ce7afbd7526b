package dev.tipoff.cli.files;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.feeds.FeedOptions;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON, CSV or a feed. The content tells which it is, since standard input has no name and names can be wrong. */
public final class RecordFile {
    /** No request could carry more. It bounds the memory that a missing quote or bracket can take. */
    static final int MAX_RECORD_CHARS = 32 * 1024 * 1024;

    static final String TOO_LONG = "The record is larger than 32 MB, the most that a request takes.";

    private static final int PREVIEW_CHARS = 64 * 1024;
    private static final Pattern JSON_START = Pattern.compile("\\{|\\[\\s*(?:[{\\]]|$)");

    private final Layout layout;
    private final @Nullable Charset charset;
    private final FeedOptions feeds;
    private final Decoding decoding;
    private final SpreadsheetDates dates;
    private final @Nullable DecimalMark decimalMark;

    /**
     * @param charset where there is none, a feed names its own, and any other file is UTF-8
     * @param idPrefix starts the ids of a feed's articles
     */
    public RecordFile(
            Layout layout,
            @Nullable Charset charset,
            @Nullable DateOrder dateOrder,
            @Nullable DecimalMark decimalMark,
            @Nullable String idPrefix) {
        this.layout = layout;
        this.charset = charset;
        this.feeds = new FeedOptions(idPrefix, null, false, null);
        this.decoding = new Decoding(charset == null ? StandardCharsets.UTF_8 : charset);
        this.dates = new SpreadsheetDates(dateOrder);
        this.decimalMark = decimalMark;
    }

    /** Throws {@link BadInput} for a fault of the file as a whole. */
    public void read(InputStream source, RecordSink sink) throws IOException {
        BufferedInputStream bytes = new BufferedInputStream(source);
        if (layout.table() == TableColumns.ARTICLES && FeedRecords.isXml(bytes)) {
            if (!layout.mapped().isEmpty()) {
                throw new BadInput("This is a feed, which has no headings. Publish it without --map.");
            }
            new FeedRecords(feeds, charset, sink).read(bytes);
            return;
        }
        BufferedReader text = decoding.open(bytes);
        List<String> preview = preview(text);
        String first = preview.stream()
                .map(Text::trim)
                .filter(line -> !line.isEmpty() && !isRemark(line))
                .findFirst()
                .orElse("{");
        if (first.indexOf('\0') >= 0) {
            throw decoding.refusal();
        }
        if (first.startsWith("<")) {
            throw new BadInput(
                    layout.table() == TableColumns.ARTICLES
                            ? "This is XML or HTML after other text. A feed must start with its first tag."
                            : "This is XML or HTML. Give alerts as JSON Lines, a JSON array or CSV.");
        }
        Optional<CsvHeader> header =
                JSON_START.matcher(first).lookingAt() ? Optional.empty() : CsvHeader.find(preview, layout);
        if (header.isPresent()) {
            SpreadsheetNumbers numbers = new SpreadsheetNumbers(
                    decimalMark, header.get().separator(), header.get().numberCells(preview));
            new CsvRecords(header.get(), decoding, new Cells(dates, numbers), sink).read(text);
        } else if (JSON_START.matcher(first).lookingAt() || preview.stream().anyMatch(line -> line.startsWith("{"))) {
            new JsonRecords(text, decoding, new JsonKeys(layout), sink).read();
        } else {
            decoding.check(first);
            Optional<CsvHeader> closest = CsvHeader.closest(preview, layout);
            closest.ifPresent(line -> line.headings().forEach(decoding::check));
            closest.ifPresent(CsvHeader::requireMapped);
            throw new BadInput("This is neither JSON nor CSV with a header. A header row needs the columns "
                    + layout.table().requiredColumns() + ". "
                    + closest.map(CsvHeader::describe).orElse("The file starts with " + Text.quote(first) + ".")
                    + " Name other headings with --map HEADING=FIELD.");
        }
    }

    /** A comment, or the code fence that comes along with text from a chat or a README. */
    static boolean isRemark(String line) {
        return line.startsWith("#") || line.startsWith("//") || line.startsWith("```");
    }

    private static List<String> preview(BufferedReader text) throws IOException {
        text.mark(PREVIEW_CHARS + 1);
        StringBuilder start = new StringBuilder();
        int c;
        while (start.length() < PREVIEW_CHARS && (c = text.read()) >= 0) {
            start.append((char) c);
        }
        text.reset();
        return start.toString().lines().toList();
    }
}

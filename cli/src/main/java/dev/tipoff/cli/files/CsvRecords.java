package dev.tipoff.cli.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Turns the rows under a header into records. A row with faulty quotes costs one line, and the next is read afresh. */
final class CsvRecords {
    private static final String BAD_QUOTES =
            "A quote is not closed, or text follows a closing quote. Put the whole cell"
                    + " in quotes and double those inside it: \"\"\"interest rate\"\" -mortgage\".";

    private final CsvHeader header;
    private final Decoding decoding;
    private final Cells cells;
    private final RecordSink sink;
    private long line;
    private int firstRowWidth;
    private boolean afterBadQuotes;
    private boolean idsHaveDigits;

    CsvRecords(CsvHeader header, Decoding decoding, Cells cells, RecordSink sink) {
        this.header = header;
        this.decoding = decoding;
        this.cells = cells;
        this.sink = sink;
    }

    void read(Reader source) throws IOException {
        if (!header.layout().mapped().isEmpty()) {
            // A heading in another encoding would be reported as missing.
            header.headings().forEach(decoding::check);
        }
        header.check();
        if (!header.ignoredHeadings().isEmpty()) {
            sink.note("Columns that are not read: " + String.join(", ", header.ignoredHeadings())
                    + ". To read one, give --map HEADING=FIELD.");
        }
        Characters text = new Characters(source);
        while (text.line() <= header.line() && text.peek() != Characters.END) {
            text.advance();
        }
        line = header.line() + 1L;
        RewindableLines lines = new RewindableLines(text);
        while (!readToEnd(lines)) {
            String start = lines.row().get(0);
            if (!afterBadQuotes) {
                learnIds(splitIgnoringQuotes(start));
            }
            sink.broken(line++, start.length() > RecordFile.MAX_RECORD_CHARS ? RecordFile.TOO_LONG : BAD_QUOTES);
            lines.keep(1);
            afterBadQuotes = true;
        }
    }

    /** False where it stopped at a row whose end it cannot tell. */
    private boolean readToEnd(RewindableLines lines) throws IOException {
        try (CSVParser parser = CSVParser.parse(lines, CsvHeader.format(header.separator()))) {
            for (CSVRecord parsed : parser) {
                List<String> written = lines.row();
                List<String> row = parsed.stream().map(Text::trim).toList();
                if (joinsRows(row, written)) {
                    return false;
                }
                if (!isFiller(row)) {
                    pass(row, written);
                }
                line += written.size();
                lines.keep(written.size());
            }
            return true;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException || e.getCause() instanceof RewindableLines.RowTooLong) {
                return false;
            }
            throw e.getCause();
        }
    }

    /** Two stray quotes make one valid row of several. It shows where each line is a full row by itself. */
    private boolean joinsRows(List<String> row, List<String> written) {
        return written.size() > 1
                && anyCell(row, (column, cell) -> column.kind() != Column.Kind.PROSE && cell.contains("\n"))
                && eachLine(written, split -> split.size() >= header.width());
    }

    /** In a body, or among short rows, such a row may also be meant as it is written. So it stands, with a note. */
    private void noteIfJoined(List<String> row, List<String> written) {
        learnIds(row);
        int fewest = header.layout().table().allowsShortRows() ? 2 : header.width();
        if (eachLine(written, split -> split.size() >= fewest && !hasProseForId(split))) {
            sink.note(extent(written) + " are read as one row, since quotes join them, but each looks like a row of its"
                    + " own. If they are, put each cell that holds a quote in quotes, and double those inside it.");
        }
    }

    private boolean eachLine(List<String> written, Predicate<List<String>> test) {
        return written.stream()
                .filter(text -> !text.isBlank())
                .map(this::splitIgnoringQuotes)
                .allMatch(test);
    }

    private List<String> splitIgnoringQuotes(String text) {
        return Stream.of(text.split(Pattern.quote(String.valueOf(header.separator())), header.width() + 1))
                .map(Text::trim)
                .toList();
    }

    private String extent(List<String> written) {
        return "Lines " + line + " to " + (line + written.size() - 1);
    }

    private boolean isFiller(List<String> row) {
        return row.stream().allMatch(String::isEmpty) || row.equals(header.headings()) || row.equals(List.of("```"));
    }

    private void pass(List<String> row, List<String> written) {
        JsonNode record;
        try {
            written.forEach(decoding::check);
            checkShape(row);
            record = record(row);
        } catch (BadInput e) {
            sink.broken(line, e.getMessage() + (written.size() > 1 ? " " + extent(written) + " are left out." : ""));
            return;
        }
        afterBadQuotes = false;
        if (written.size() > 1) {
            noteIfJoined(row, written);
        }
        sink.record(line, record);
    }

    private void checkShape(List<String> row) {
        int width = header.width();
        if (firstRowWidth == 0) {
            firstRowWidth = row.size();
        }
        boolean tooFew = row.size() < width && !header.layout().table().allowsShortRows();
        // Empty cells at the end are padding only where the header or the first row has them too.
        boolean tooMany = row.size() > Math.max(header.headings().size(), firstRowWidth)
                || !row.stream().skip(width).allMatch(String::isEmpty);
        if (tooFew || tooMany) {
            String separator = header.separator() == '\t' ? "a tab" : "\"" + header.separator() + "\"";
            throw new BadInput("The header has " + width + " columns, and this row has " + row.size()
                    + ". Give a cell for each, and put quotes around one that holds " + separator
                    + " or a line break.");
        }
        if (afterBadQuotes && hasProseForId(row)) {
            throw new BadInput("This seems to be more text of the broken row above. Mend the quotes there.");
        }
    }

    /** Words where an id should be. A single word counts only where the file's ids have been seen to hold digits. */
    private boolean hasProseForId(List<String> row) {
        return anyCell(
                row,
                (column, id) -> column.kind() == Column.Kind.ID
                        && (id.contains(" ") || (idsHaveDigits && !id.isEmpty() && !hasDigit(id))));
    }

    private void learnIds(List<String> row) {
        idsHaveDigits = anyCell(row, (column, cell) -> column.kind() == Column.Kind.ID && hasDigit(cell));
    }

    private static boolean hasDigit(String text) {
        return text.chars().anyMatch(Character::isDigit);
    }

    private boolean anyCell(List<String> row, BiPredicate<Column, String> test) {
        return header.columns().entrySet().stream()
                .anyMatch(column ->
                        column.getValue() < row.size() && test.test(column.getKey(), row.get(column.getValue())));
    }

    private JsonNode record(List<String> row) {
        ObjectNode record = JsonNodeFactory.instance.objectNode();
        header.columns().forEach((column, index) -> {
            if (index < row.size() && !row.get(index).isEmpty()) {
                column.put(record, cells.value(column, row.get(index)));
            }
        });
        return record;
    }
}

package dev.tipoff.cli.files;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The row that names a table's columns.
 *
 * @param columns the known ones, by position
 */
record CsvHeader(TableColumns layout, int line, char separator, List<String> headings, Map<Integer, Column> columns) {
    private static final int MAX_TITLE_LINES = 100;

    /** The first line that has the required columns under some separator. Whatever is above it is a title. */
    static Optional<CsvHeader> find(List<String> lines, TableColumns layout) {
        return IntStream.range(0, Math.min(lines.size(), MAX_TITLE_LINES))
                .mapToObj(index -> Stream.of(',', ';', '\t', '|')
                        .map(separator -> read(layout, index + 1, separator, lines.get(index)))
                        .filter(CsvHeader::hasRequired)
                        .max(Comparator.comparingInt(header -> header.columns().size())))
                .flatMap(Optional::stream)
                .findFirst();
    }

    static CSVFormat format(char separator) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    /** The number of columns up to the last one that has a heading. */
    int width() {
        int width = headings.size();
        while (headings.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    List<String> ignoredHeadings() {
        return IntStream.range(0, headings.size())
                .filter(index ->
                        !columns.containsKey(index) && !headings.get(index).isEmpty())
                .mapToObj(index -> Text.quote(headings.get(index)))
                .toList();
    }

    private boolean hasRequired() {
        return layout.hasRequired(columns.values().stream().map(Column::field).collect(Collectors.toSet()));
    }

    void refuseRepeats() {
        columns.forEach((index, column) -> {
            if (positions(headings, headings.get(index)).size() > 1) {
                throw new BadInput("The header in line " + line + " has the column " + Text.quote(headings.get(index))
                        + " more than once. Remove or rename all but one.");
            }
        });
    }

    private static CsvHeader read(TableColumns layout, int line, char separator, String text) {
        List<String> headings = split(text.replace("\uFEFF", ""), separator);
        Map<Integer, Column> columns = new TreeMap<>();
        for (Column column : layout.columns()) {
            Stream.concat(Stream.of(column.field()), column.synonyms().stream())
                    .flatMap(name -> positions(headings, name).stream())
                    .findFirst()
                    .ifPresent(index -> columns.put(index, column));
        }
        return new CsvHeader(layout, line, separator, headings, columns);
    }

    private static List<Integer> positions(List<String> headings, String name) {
        return IntStream.range(0, headings.size())
                .filter(index -> Column.sameName(headings.get(index), name))
                .boxed()
                .toList();
    }

    private static List<String> split(String line, char separator) {
        try (CSVParser parser = CSVParser.parse(line, format(separator))) {
            return parser.stream().flatMap(CSVRecord::stream).map(Text::trim).toList();
        } catch (IOException | UncheckedIOException e) {
            // Its quotes do not fit this separator, so it is not this header.
            return List.of();
        }
    }
}

package dev.tipoff.cli.files;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The row that names a table's columns.
 *
 * @param columns the known ones, each with its position
 */
record CsvHeader(Layout layout, int line, char separator, List<String> headings, Map<Column, Integer> columns) {
    private static final int MAX_TITLE_LINES = 100;
    private static final Comparator<CsvHeader> BY_KNOWN_COLUMNS =
            Comparator.comparingInt(header -> header.columns().size());

    /** The first line that has the required columns under some separator. Whatever is above it is a title. */
    static Optional<CsvHeader> find(List<String> lines, Layout layout) {
        return readings(lines, layout)
                .flatMap(line -> line.filter(CsvHeader::hasRequired).max(BY_KNOWN_COLUMNS).stream())
                .findFirst();
    }

    /** The line that is most like a header, for a message where none is one. */
    static Optional<CsvHeader> closest(List<String> lines, Layout layout) {
        return readings(lines, layout)
                .flatMap(line -> line)
                .filter(header -> header.headings().size() > 1)
                .max(BY_KNOWN_COLUMNS.thenComparingInt(
                        header -> header.headings().size()));
    }

    /** Each line, under each separator. */
    private static Stream<Stream<CsvHeader>> readings(List<String> lines, Layout layout) {
        return IntStream.range(0, Math.min(lines.size(), MAX_TITLE_LINES))
                .mapToObj(index -> Stream.of(',', ';', '\t', '|')
                        .map(separator -> read(layout, index + 1, separator, lines.get(index))));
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
                        !columns.containsValue(index) && !headings.get(index).isEmpty())
                .mapToObj(index -> Text.quote(headings.get(index)))
                .toList();
    }

    /** The cells in its columns of numbers, from those of a file's first lines that are whole rows. */
    List<String> numberCells(List<String> lines) {
        return columns.entrySet().stream()
                .filter(column -> column.getKey().kind() == Column.Kind.NUMBERS)
                .flatMap(column -> lines.stream()
                        .skip(line)
                        .map(text -> split(text, separator))
                        .filter(row -> row.size() >= width())
                        .map(row -> row.get(column.getValue())))
                .toList();
    }

    String describe() {
        return "Line " + line + " has the headings "
                + headings.stream().limit(40).map(Text::quote).collect(Collectors.joining(", ")) + ".";
    }

    void requireMapped() {
        for (Layout.Heading heading : layout.mapped()) {
            if (positions(headings, heading.text()).isEmpty()) {
                throw new BadInput("--map names the heading " + Text.quote(heading.text())
                        + ", which the file does not have. " + describe());
            }
        }
    }

    /** Refuses a header by which rows would be misread. */
    void check() {
        requireMapped();
        columns.forEach((column, index) -> {
            String has = "The header in line " + line + " has the column " + Text.quote(headings.get(index));
            if (positions(headings, headings.get(index)).size() > 1) {
                throw new BadInput(has + " more than once. Remove or rename all but one.");
            }
            if (column.kind() == Column.Kind.DEGREES) {
                String place = column.field().substring(0, column.field().lastIndexOf('.'));
                if (!fields().containsAll(List.of(place + ".lat", place + ".lon"))) {
                    throw new BadInput(has + ", but not the other half of that place. Name it with --map HEADING="
                            + place + (column.field().endsWith(".lat") ? ".lon." : ".lat."));
                }
            }
        });
    }

    private boolean hasRequired() {
        return layout.table().hasRequired(fields());
    }

    private Set<String> fields() {
        return columns.keySet().stream().map(Column::field).collect(Collectors.toSet());
    }

    private static CsvHeader read(Layout layout, int line, char separator, String text) {
        List<String> headings = split(text.replace("\uFEFF", ""), separator);
        Map<Column, Integer> columns = new LinkedHashMap<>();
        for (Layout.Heading heading : layout.mapped()) {
            positions(headings, heading.text()).forEach(index -> columns.putIfAbsent(heading.column(), index));
        }
        for (Layout.Heading heading : layout.known()) {
            for (int index : positions(headings, heading.text())) {
                if (!columns.containsValue(index) && columns.keySet().stream().noneMatch(heading.column()::overlaps)) {
                    columns.put(heading.column(), index);
                }
            }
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

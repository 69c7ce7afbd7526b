package dev.tipoff.cli.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives a cell the value that it would have in JSON, undoing what spreadsheets and data frames do to it. */
final class Cells {
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("\\d+\\.0+");
    private static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d+)?[Ee]\\+\\d+");
    private static final Pattern BRACKETED_LIST = Pattern.compile("\\[\\s*(?:['\"].*)?]", Pattern.DOTALL);
    private static final Pattern LIST_SEPARATOR = Pattern.compile("[|;\\n]");
    private static final Pattern COMMA = Pattern.compile(",");

    /** Other commas are inside a number, a date or a place. */
    private static final Pattern NUMBER_SEPARATOR = Pattern.compile("[|;\\n]|,\\h");

    private static final Pattern DATE_SEPARATOR = Pattern.compile("[|;\\n]|(?<=[\\dZ]),\\h*(?=\\d+[-/.]\\d+[-/.]\\d)");

    /** With either decimal mark. No place has thousands. */
    private static final String DEGREES = "([-+−]?\\d+(?:[.,]\\d+)?)";

    private static final Pattern PLACE = Pattern.compile(DEGREES + "(?:\\h*;\\h*|\\h*,\\h+|\\h+)" + DEGREES);
    private static final Pattern ONE_NUMBER = Pattern.compile(DEGREES);

    /** Single quotes are how Python prints a list. */
    private static final JsonMapper LISTS = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final SpreadsheetDates dates;
    private final SpreadsheetNumbers numbers;

    Cells(SpreadsheetDates dates, SpreadsheetNumbers numbers) {
        this.dates = dates;
        this.numbers = numbers;
    }

    JsonNode value(Column column, String cell) {
        String field = column.field();
        return switch (column.kind()) {
            case TEXT, PROSE -> TextNode.valueOf(cell);
            case ID -> TextNode.valueOf(id(column, cell));
            case DATE -> date(field, cell);
            case LIST, NAMES ->
                BRACKETED_LIST.matcher(cell).matches() ? bracketed(column, cell) : separated(column, cell);
            case DATES -> several(column, cell, DATE_SEPARATOR, item -> date(field, item));
            case NUMBERS ->
                several(
                        column,
                        cell,
                        NUMBER_SEPARATOR,
                        item -> numbers.read(field, item).json());
            case PLACES ->
                PLACE.matcher(cell).matches()
                        ? place(field, cell)
                        : several(column, cell, LIST_SEPARATOR, item -> place(field, item));
            case DEGREES -> TextNode.valueOf(cell.replace(',', '.'));
            case JSON -> bracketed(column, cell);
        };
    }

    private JsonNode date(String field, String text) {
        return TextNode.valueOf(dates.toIso(field, text));
    }

    private static JsonNode place(String field, String text) {
        if (ONE_NUMBER.matcher(text).matches()) {
            throw new BadInput(field + " " + Text.quote(text)
                    + " looks like one number, and a place has two. Write it like 48.2, 16.4.");
        }
        Matcher place = PLACE.matcher(text);
        return TextNode.valueOf(
                place.matches()
                        ? place.group(1).replace(',', '.') + ", "
                                + place.group(2).replace(',', '.')
                        : text);
    }

    private static JsonNode several(Column column, String cell, Pattern separator, Function<String, JsonNode> read) {
        Stream<JsonNode> items;
        if (cell.startsWith("[") || cell.startsWith("{")) {
            JsonNode json = bracketed(column, cell);
            items = json.isArray() ? json.valueStream() : Stream.of(json);
        } else {
            items = separator
                    .splitAsStream(cell)
                    .map(Text::trim)
                    .filter(item -> !item.isEmpty())
                    .map(TextNode::valueOf);
        }
        return LISTS.createArrayNode()
                .addAll(items.map(item -> item.isTextual() ? read.apply(item.asText()) : item)
                        .toList());
    }

    private static String id(Column column, String cell) {
        if (ROUNDED.matcher(cell).matches()) {
            throw new BadInput(column.field() + " " + Text.quote(cell)
                    + " was rounded by a spreadsheet. Format the column as text, and export it again.");
        }
        return WHOLE_WITH_POINT.matcher(cell).matches() ? cell.substring(0, cell.indexOf('.')) : cell;
    }

    private static JsonNode bracketed(Column column, String cell) {
        try {
            return LISTS.readTree(cell);
        } catch (JsonProcessingException e) {
            throw new BadInput(column.field() + " " + Text.quote(cell)
                    + (column.kind() == Column.Kind.JSON
                            ? " is not valid JSON."
                            : " is not a valid list. Write it as a; b; c."));
        }
    }

    private static JsonNode separated(Column column, String cell) {
        Pattern separator = LIST_SEPARATOR.matcher(cell).find() ? LIST_SEPARATOR : COMMA;
        List<String> items = separator.splitAsStream(cell).map(Text::trim).toList();
        boolean surnameFirst = column.kind() == Column.Kind.NAMES
                && separator.equals(COMMA)
                && items.size() == 2
                && !items.get(0).contains(" ");
        if (surnameFirst) {
            return TextNode.valueOf(cell);
        }
        ArrayNode list = LISTS.createArrayNode();
        items.forEach(list::add);
        return list;
    }
}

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
import java.util.regex.Pattern;

/** Gives a cell the value that it would have in JSON, undoing what spreadsheets and data frames do to it. */
final class Cells {
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("\\d+\\.0+");
    private static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d+)?[Ee]\\+\\d+");
    private static final Pattern BRACKETED_LIST = Pattern.compile("\\[\\s*(?:['\"].*)?]", Pattern.DOTALL);
    private static final Pattern LIST_SEPARATOR = Pattern.compile("[|;\\n]");
    private static final Pattern COMMA = Pattern.compile(",");

    /** Single quotes are how Python prints a list. */
    private static final JsonMapper LISTS = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final SpreadsheetDates dates;

    Cells(SpreadsheetDates dates) {
        this.dates = dates;
    }

    JsonNode value(Column column, String cell) {
        return switch (column.kind()) {
            case TEXT, PROSE -> TextNode.valueOf(cell);
            case ID -> TextNode.valueOf(id(column, cell));
            case DATE -> TextNode.valueOf(dates.toIso(column.field(), cell));
            case LIST, NAMES ->
                BRACKETED_LIST.matcher(cell).matches() ? bracketed(column, cell) : separated(column, cell);
        };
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
            throw new BadInput(column.field() + " " + Text.quote(cell) + " is not a valid list. Write it as a; b; c.");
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

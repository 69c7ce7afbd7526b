package dev.tipoff.cli.files;

import static dev.tipoff.cli.files.TableColumns.PUBLICATION;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which heading stands for which field: by {@code --map}, by the record's own names, and by the site's. */
public final class Layout {
    record Heading(String text, Column column) {}

    private final TableColumns table;
    private final @Nullable SiteFields declared;
    private final List<Column> siteColumns;
    private final List<Heading> known;
    private final List<Heading> mapped = new ArrayList<>();

    /**
     * @param declared absent where they are not known
     * @param mappings each as {@code HEADING=FIELD}
     * @throws BadInput if a mapping is wrong
     */
    public Layout(TableColumns table, @Nullable SiteFields declared, List<String> mappings) {
        this.table = table;
        this.declared = table == TableColumns.ARTICLES ? declared : null;
        this.siteColumns = this.declared == null ? List.of() : SiteColumns.of(this.declared);
        // Sites have fields named "publication", and files whose column of that name must go on filling them.
        this.known = Stream.of(
                        table.columns().stream()
                                .filter(not(PUBLICATION::equals))
                                .map(Layout::ownName),
                        siteColumns.stream()
                                .flatMap(column -> Stream.concat(Stream.of(ownName(column)), synonyms(column))),
                        Stream.of(ownName(PUBLICATION)),
                        table.columns().stream().flatMap(Layout::synonyms))
                .flatMap(headings -> headings)
                .toList();
        mappings.forEach(this::map);
    }

    TableColumns table() {
        return table;
    }

    /** Absent where they are not known, or the records have none. */
    @Nullable
    SiteFields declared() {
        return declared;
    }

    /** An earlier one wins over a later one with the same text or column. */
    List<Heading> known() {
        return known;
    }

    /** These win over the known ones. One heading may fill several fields. */
    List<Heading> mapped() {
        return List.copyOf(mapped);
    }

    private void map(String mapping) {
        int equals = mapping.lastIndexOf('=');
        String heading = Text.trim(mapping.substring(0, Math.max(equals, 0)));
        if (heading.isEmpty()) {
            throw new BadInput(Text.quote(mapping) + " is not HEADING=FIELD. Write it like --map 'Our number=id'.");
        }
        Column column = named(Text.trim(mapping.substring(equals + 1)));
        for (Heading other : mapped) {
            if (other.column().overlaps(column)) {
                throw new BadInput(Text.quote(other.text()) + " and " + Text.quote(heading) + " are both given for "
                        + column.field() + ". A field takes one heading.");
            }
        }
        mapped.add(new Heading(heading, column));
    }

    private Column named(String field) {
        return known.stream()
                .filter(heading -> Column.sameName(heading.text(), field))
                .map(Heading::column)
                .findFirst()
                .orElseThrow(() -> new BadInput(Text.quote(field)
                        + " is not a field. Write HEADING=FIELD, with one of: "
                        + Stream.concat(
                                        table.columns().stream().map(Column::field),
                                        siteColumns.stream()
                                                .map(column -> column.synonyms().get(0)))
                                .collect(joining(", "))
                        + "."));
    }

    private static Heading ownName(Column column) {
        return new Heading(column.field(), column);
    }

    private static Stream<Heading> synonyms(Column column) {
        return column.synonyms().stream().map(synonym -> new Heading(synonym, column));
    }
}

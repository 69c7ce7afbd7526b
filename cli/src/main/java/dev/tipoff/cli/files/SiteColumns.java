package dev.tipoff.cli.files;

import dev.tipoff.cli.files.Column.Kind;
import dev.tipoff.core.fields.FieldType;
import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.fields.SiteFields;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The columns of the site's own fields. */
final class SiteColumns {
    private SiteColumns() {}

    /** Locations come last, so that a declared {@code place_lat} is not taken for one half of {@code place}. */
    static List<Column> of(SiteFields declared) {
        return declared.all().stream()
                .sorted(Comparator.comparing(field -> field.type() == FieldType.LOCATION))
                .flatMap(SiteColumns::of)
                .toList();
    }

    private static Stream<Column> of(SiteField field) {
        String name = field.name();
        String path = "fields." + name;
        return switch (field.type()) {
            case KEYWORD, BOOLEAN -> Stream.of(new Column(path, Kind.LIST, name));
            case NUMBER -> Stream.of(new Column(path, Kind.NUMBERS, name));
            case DATE -> Stream.of(new Column(path, Kind.DATES, name));
            case LOCATION ->
                Stream.of(
                        new Column(path + ".lat", Kind.DEGREES, name + ".lat", name + ".latitude"),
                        new Column(
                                path + ".lon",
                                Kind.DEGREES,
                                name + ".lon",
                                name + ".lng",
                                name + ".long",
                                name + ".longitude"),
                        new Column(path, Kind.PLACES, name));
        };
    }
}

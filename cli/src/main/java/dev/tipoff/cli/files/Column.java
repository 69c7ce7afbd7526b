package dev.tipoff.cli.files;

import dev.tipoff.core.input.Fields;
import java.util.List;

/**
 * A CSV column that Tipoff knows.
 *
 * @param field its name in JSON
 * @param synonyms other headings for it, which count where no column has the field's own name
 */
record Column(String field, Kind kind, List<String> synonyms) {

    enum Kind {
        ID,
        TEXT,
        /** Text in which line breaks are normal. */
        PROSE,
        LIST,
        /** A list in which a comma may also part a surname from a first name. */
        NAMES,
        DATE
    }

    Column(String field, Kind kind, String... synonyms) {
        this(field, kind, List.of(synonyms));
    }

    static boolean sameName(String heading, String name) {
        return Fields.key(heading).equals(Fields.key(name));
    }
}

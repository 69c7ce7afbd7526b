package dev.tipoff.cli.files;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Does for the keys of one file's JSON records what a header does for a table. */
final class JsonKeys {
    private static final int MOST_NAMED = 100;

    private final Layout layout;
    private final Set<Layout.Heading> unseen;
    private final Set<String> undeclared = new LinkedHashSet<>();

    JsonKeys(Layout layout) {
        this.layout = layout;
        this.unseen = new LinkedHashSet<>(layout.mapped());
    }

    /** Moves each mapped key's value to its field. */
    JsonNode apply(ObjectNode record) {
        Map<Column, String> keys = new LinkedHashMap<>();
        for (Layout.Heading heading : layout.mapped()) {
            Column.keyIn(record, heading.text()).ifPresent(key -> {
                unseen.remove(heading);
                keys.put(heading.column(), key);
            });
        }
        ObjectNode renamed = keys.isEmpty() ? record : record.deepCopy().remove(keys.values());
        keys.forEach((column, key) -> column.put(renamed, record.path(key)));
        SiteFields declared = layout.declared();
        if (declared != null) {
            Column.keyIn(renamed, "fields")
                    .ifPresent(key -> renamed.path(key).forEachEntry((name, value) -> {
                        if (declared.named(name).isEmpty() && undeclared.size() < MOST_NAMED) {
                            undeclared.add(name);
                        }
                    }));
        }
        return renamed;
    }

    /** Any record may lack a key, so only the file's end shows that a mapping had no use. */
    void finish(RecordSink sink) {
        if (!undeclared.isEmpty()) {
            sink.note("Fields that the site has not declared are left out: "
                    + undeclared.stream().map(Text::quote).collect(joining(", ")) + ".");
        }
        if (!unseen.isEmpty()) {
            throw new BadInput("--map names "
                    + unseen.stream().map(heading -> Text.quote(heading.text())).collect(joining(", "))
                    + ", and no record has such a key. The records were read without it.");
        }
    }
}

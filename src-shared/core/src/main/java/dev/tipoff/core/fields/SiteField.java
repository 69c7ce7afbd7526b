package dev.tipoff.core.fields;

import dev.tipoff.core.input.Fields;

/** A field of the site's own. Its name is recognised in any letter case, and with or without {@code _} and {@code -}. */
public record SiteField(String name, FieldType type) {
    /** What a name may look like. */
    public static final String NAME = "[A-Za-z][A-Za-z0-9_-]{0,39}+";

    public String key() {
        return Fields.key(name);
    }

    /** In an index, where a field that is given another type must be another field. */
    public String indexName() {
        return type.label() + '-' + key();
    }
}

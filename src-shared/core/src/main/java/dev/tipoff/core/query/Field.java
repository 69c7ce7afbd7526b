package dev.tipoff.core.query;

import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.query.Query.Scope;

/** Where the terms of one part of a query are looked for. */
sealed interface Field {
    Field ANYWHERE = new Text(Scope.ANYWHERE, false);

    record Text(Scope scope, boolean cased) implements Field {}

    /** @param name as in a {@link Query.Value} */
    record Whole(String name) implements Field {}

    /** One of the site's own whose values have a syntax: any but a keyword. */
    record Typed(SiteField declared) implements Field {}

    /** Its terms are the names of lists, whose entries are looked for in the other. */
    record Listed(Field of) implements Field {}
}

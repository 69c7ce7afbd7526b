package dev.tipoff.core.match;

import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.Query;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.Lookup;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A query that keeps what its words look for, to be tried on many articles. Safe to share between threads. */
public final class PreparedQuery {
    private final Query query;
    private final Language language;
    private final Map<Query.Text, List<Lookup>> lookups = new ConcurrentHashMap<>();

    public PreparedQuery(ParsedQuery parsed, DefaultLanguage byDefault) {
        this.query = parsed.query();
        this.language = byDefault.unless(parsed.language());
    }

    Query query() {
        return query;
    }

    List<Lookup> lookups(Query.Text words) {
        return lookups.computeIfAbsent(words, any -> words.lookups(language));
    }
}

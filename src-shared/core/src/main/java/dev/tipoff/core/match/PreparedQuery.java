package dev.tipoff.core.match;

import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.Query;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.Lookup;
import dev.tipoff.text.match.WordSequence;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A query that keeps what its words look for, to be tried on many articles. Safe to share between threads. */
public final class PreparedQuery {
    private final Query query;
    private final Language language;
    private final Set<String> listNames;
    private final Lists lists;
    private final Map<Query.Text, List<Lookup>> lookups;
    private final Map<Query.Words, List<WordSequence>> sequences;

    /** If it uses lists, it must be given them {@link #with} before it is tried. */
    public PreparedQuery(ParsedQuery parsed, DefaultLanguage byDefault) {
        this(parsed.query(), byDefault.unless(parsed.language()), parsed.lists());
    }

    public PreparedQuery(Query query, Language language, Set<String> listNames) {
        this.query = query;
        this.language = language;
        this.listNames = listNames;
        this.lists = Lists.NONE;
        this.lookups = new ConcurrentHashMap<>();
        this.sequences = new ConcurrentHashMap<>();
    }

    private PreparedQuery(PreparedQuery same, Lists lists) {
        this.query = same.query;
        this.language = same.language;
        this.listNames = same.listNames;
        this.lists = lists;
        this.lookups = same.lookups;
        this.sequences = same.sequences;
    }

    public PreparedQuery with(Lists loaded) {
        return listNames.isEmpty() ? this : new PreparedQuery(this, loaded);
    }

    public Set<String> listNames() {
        return listNames;
    }

    public Query query() {
        return query;
    }

    public Language language() {
        return language;
    }

    public Lists lists() {
        return lists;
    }

    /** Those of a list that the article may have. It is a query of its own, so that what they look for is not kept. */
    public PreparedQuery entries(Query.Listed use, AnalysedArticle article) {
        return new PreparedQuery(lists.get(use).narrowed(use, language, article), language, Set.of());
    }

    List<Lookup> lookups(Query.Text words) {
        return lookups.computeIfAbsent(words, any -> words.lookups(language));
    }

    List<WordSequence> sequences(Query.Words words) {
        return sequences.computeIfAbsent(words, any -> words.sequences(language));
    }
}

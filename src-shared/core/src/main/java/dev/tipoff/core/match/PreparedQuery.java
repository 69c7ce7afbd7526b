package dev.tipoff.core.match;

import dev.tipoff.core.publication.Publication;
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
    /** What the entries of lists look for is kept for all queries together, and only so much of it. */
    private static final Map<Language, PreparedQuery> OF_ENTRIES = new ConcurrentHashMap<>();

    private final Query query;
    private final Language language;
    private final Publication publication;
    private final Set<String> listNames;
    private final Lists lists;
    private final Map<Query.Text, List<Lookup>> lookups;
    private final Map<Query.Words, List<WordSequence>> sequences;

    /** If it uses lists, it must be given them {@link #with} before it is tried. */
    public PreparedQuery(ParsedQuery parsed, DefaultLanguage byDefault) {
        this(
                parsed.query(),
                byDefault.unless(parsed.language(), parsed.publication()),
                parsed.lists(),
                parsed.publication());
    }

    /** For a part of a query, which is not tried on an article as a whole. */
    public PreparedQuery(Query query, Language language, Set<String> listNames) {
        this(query, language, listNames, Publication.DEFAULT);
    }

    private PreparedQuery(Query query, Language language, Set<String> listNames, Publication publication) {
        this.publication = publication;
        this.query = query;
        this.language = language;
        this.listNames = listNames;
        this.lists = Lists.NONE;
        this.lookups = new ConcurrentHashMap<>();
        this.sequences = new ConcurrentHashMap<>();
    }

    /** It shares what the other keeps. */
    private PreparedQuery(PreparedQuery same, Query query, Lists lists) {
        this.query = query;
        this.language = same.language;
        this.publication = same.publication;
        this.listNames = same.listNames;
        this.lists = lists;
        this.lookups = same.lookups;
        this.sequences = same.sequences;
    }

    public PreparedQuery with(Lists loaded) {
        return listNames.isEmpty() ? this : new PreparedQuery(this, query, loaded);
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

    public Publication publication() {
        return publication;
    }

    public Lists lists() {
        return lists;
    }

    /** Those of a list that the article may have. */
    public PreparedQuery entries(Query.Listed use, AnalysedArticle article) {
        Query.Any entries = lists.get(use).narrowed(use, language, article);
        PreparedQuery shared = OF_ENTRIES.compute(
                language,
                (any, before) ->
                        before != null && before.lookups.size() + before.sequences.size() < PreparedList.MOST_REMEMBERED
                                ? before
                                : new PreparedQuery(entries, language, Set.of()));
        return new PreparedQuery(shared, entries, Lists.NONE);
    }

    List<Lookup> lookups(Query.Text words) {
        return lookups.computeIfAbsent(words, any -> words.lookups(language));
    }

    List<WordSequence> sequences(Query.Words words) {
        return sequences.computeIfAbsent(words, any -> words.sequences(language));
    }
}

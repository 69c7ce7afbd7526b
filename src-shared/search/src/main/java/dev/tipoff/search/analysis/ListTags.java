package dev.tipoff.search.analysis;

import dev.tipoff.core.input.Fields;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.Lists;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.query.Query;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.AnalysedText;
import dev.tipoff.text.match.Mention;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Terms that say which lists have an entry in an article, and where. The percolator gets them with the article, so an alert
 * holds one term for a list of any length.
 */
final class ListTags {
    static final ListTags NONE = new ListTags();

    private final Set<String> values = new TreeSet<>();
    private final Map<AnalysedText, Map<Integer, String>> marks = new HashMap<>();

    private ListTags() {}

    /** For each way in which an alert of these languages can use each list. */
    ListTags(AnalysedArticle article, Lists lists, List<Language> languages, boolean withPositions) {
        List<String> fields = article.values().stream()
                .map(term -> term.substring(0, term.indexOf(':')))
                .distinct()
                .toList();
        for (String name : lists.byName().keySet()) {
            for (Language language : languages) {
                Query.TermInList plain = new Query.TermInList(Query.Scope.ANYWHERE, name, false);
                PreparedQuery query = new PreparedQuery(plain, language, Set.of(name)).with(lists);
                fields.forEach(field -> add(article, new Query.ValueInList(field, name), query));
                if (query.entries(plain, article).query().children().findAny().isEmpty()) {
                    continue;
                }
                for (boolean cased : List.of(false, true)) {
                    Arrays.stream(Query.Scope.values())
                            .forEach(scope -> add(article, new Query.TermInList(scope, name, cased), query));
                    if (withPositions) {
                        mark(article, new Query.TermInList(Query.Scope.ANYWHERE, name, cased), query);
                    }
                }
            }
        }
    }

    /** Among the article's values. */
    static String tag(Query.Listed use, Language language) {
        return "list:" + use.list() + '/'
                + (use instanceof Query.TermInList terms
                        ? language.code()
                                + (terms.scope() == Query.Scope.TITLE ? "/title" : "")
                                + (terms.cased() ? "/case" : "")
                        : "=" + Fields.key(((Query.ValueInList) use).field()));
    }

    /** Among its positions: one at a word, or one at each end of a whole mention. */
    static List<String> marks(Query.TermInList use, Language language, Mention.Part part) {
        String tag = tag(use, language);
        return switch (part) {
            case FIRST_WORD -> List.of("/<" + tag);
            case LAST_WORD -> List.of("/>" + tag);
            case WHOLE -> List.of("/(" + tag, "/)" + tag);
        };
    }

    Set<String> values() {
        return values;
    }

    /** Each after a space. */
    String marksAt(AnalysedText text, int word) {
        return marks.getOrDefault(text, Map.of()).getOrDefault(word, "");
    }

    private void add(AnalysedArticle article, Query.Listed use, PreparedQuery query) {
        if (article.has(use, query)) {
            values.add(tag(use, query.language()));
        }
    }

    private void mark(AnalysedArticle article, Query.TermInList use, PreparedQuery query) {
        PreparedQuery entries = query.entries(use, article);
        for (AnalysedText text : article.within(Query.Scope.ANYWHERE)) {
            Map<Integer, String> byWord = marks.computeIfAbsent(text, any -> new HashMap<>());
            for (Mention.Part part : Mention.Part.values()) {
                List<String> terms = marks(use, query.language(), part);
                for (Mention mention : Mention.separate(article.mentions(text, entries.query(), entries, part))) {
                    byWord.merge(mention.first(), ' ' + terms.get(0), String::concat);
                    if (part == Mention.Part.WHOLE) {
                        byWord.merge(mention.last(), ' ' + terms.get(1), String::concat);
                    }
                }
            }
        }
    }
}

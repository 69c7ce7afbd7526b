package dev.tipoff.core.match;

import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.Query;
import dev.tipoff.text.Passage;
import dev.tipoff.text.Snippet;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.AnalysedText;
import dev.tipoff.text.match.Lookup;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An article's terms, which say whether a query matches it, and where. Safe to share between threads. */
public final class AnalysedArticle {

    private final ArticleText text;
    private final DefaultLanguage byDefault;
    private final AnalysedText title;
    private final AnalysedText body;
    private final AnalysedText summary;
    private final Set<String> values;

    public AnalysedArticle(ArticleText text, DefaultLanguage byDefault) {
        this.text = text;
        this.byDefault = byDefault;
        Language language = byDefault.unless(text.language());
        this.title = new AnalysedText(text.title(), language);
        this.body = new AnalysedText(text.body(), language);
        this.summary = new AnalysedText(text.summary(), language);
        this.values = text.values().stream().map(Query.Value::term).collect(Collectors.toUnmodifiableSet());
    }

    public ArticleText text() {
        return text;
    }

    public List<AnalysedText> within(Query.Scope scope) {
        return scope == Query.Scope.TITLE ? List.of(title) : List.of(title, body, summary);
    }

    public Set<String> values() {
        return values;
    }

    public boolean matches(ParsedQuery query) {
        return has(query.query(), query);
    }

    public boolean matches(PreparedQuery query) {
        return has(query.query(), query);
    }

    /** Whether it matches a part of a query. */
    public boolean has(Query part, ParsedQuery whole) {
        return has(part, new PreparedQuery(whole, byDefault));
    }

    private boolean has(Query part, PreparedQuery whole) {
        if (part instanceof Query.All all) {
            return all.required().stream().allMatch(each -> has(each, whole))
                    && all.excluded().stream().noneMatch(each -> has(each, whole));
        }
        if (part instanceof Query.Any any) {
            return any.options().stream().anyMatch(each -> has(each, whole));
        }
        if (part instanceof Query.Text words) {
            return whole.lookups(words).stream()
                    .anyMatch(lookup -> within(words.scope()).stream()
                            .anyMatch(field -> !field.find(lookup).isEmpty()));
        }
        return values.contains(((Query.Value) part).term());
    }

    /** Of the body or else of the summary, if the query has matched there. A restricted body never leaves here. */
    public Optional<Snippet> snippet(PreparedQuery query) {
        List<Lookup> marked = marked(query.query(), query).toList();
        return (text.restricted() ? Optional.<Snippet>empty() : passage(text.body(), body, marked))
                .or(() -> passage(text.summary(), summary, marked));
    }

    /** What the article matches by: nothing excluded, and nothing of an option that fails as a whole. */
    private Stream<Lookup> marked(Query part, PreparedQuery whole) {
        if (part instanceof Query.All all) {
            return all.required().stream().flatMap(each -> marked(each, whole));
        }
        if (part instanceof Query.Any any) {
            return any.options().stream()
                    .filter(each -> !(each instanceof Query.All) || has(each, whole))
                    .flatMap(each -> marked(each, whole));
        }
        return part instanceof Query.Text words && words.scope() != Query.Scope.TITLE
                ? whole.lookups(words).stream()
                : Stream.empty();
    }

    private static Optional<Snippet> passage(String text, AnalysedText terms, List<Lookup> marked) {
        BitSet characters = new BitSet();
        marked.forEach(lookup -> characters.or(terms.find(lookup)));
        return characters.isEmpty() ? Optional.empty() : Optional.of(Passage.best(text, characters));
    }
}

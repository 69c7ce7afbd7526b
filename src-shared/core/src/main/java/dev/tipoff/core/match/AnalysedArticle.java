package dev.tipoff.core.match;

import dev.tipoff.core.fields.FieldValue;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.Query;
import dev.tipoff.text.Passage;
import dev.tipoff.text.Snippet;
import dev.tipoff.text.copies.StoryText;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.AnalysedText;
import dev.tipoff.text.match.Mention;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An article's terms, which say whether a query matches it, and where. Safe to share between threads. */
public final class AnalysedArticle {

    private final ArticleText text;
    private final DefaultLanguage byDefault;
    private final AnalysedText title;
    private final AnalysedText body;
    private final AnalysedText summary;
    private final Set<String> values;
    private volatile int @Nullable [] anchors;
    private volatile @Nullable StoryText storyText;

    public AnalysedArticle(ArticleText text, DefaultLanguage byDefault) {
        this.text = text;
        this.byDefault = byDefault;
        Language language = byDefault.unless(text.language(), text.publication());
        this.title = new AnalysedText(text.title(), language);
        this.body = new AnalysedText(text.body(), language);
        this.summary = new AnalysedText(text.summary(), language);
        this.values = text.allValues().map(Query.Value::term).collect(Collectors.toUnmodifiableSet());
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

    /** Made when an alert that tells stories once first asks for it. */
    public StoryText storyText() {
        StoryText made = storyText;
        if (made == null) {
            made = text.storyText();
            storyText = made;
        }
        return made;
    }

    /** For a query that uses no list. */
    public boolean matches(ParsedQuery query) {
        return matches(new PreparedQuery(query, byDefault));
    }

    public boolean matches(PreparedQuery query) {
        return query.publication().equals(text.publication()) && has(query.query(), query);
    }

    /** Whether it matches a part of a query. */
    public boolean has(Query part, PreparedQuery whole) {
        if (part instanceof Query.All all) {
            return all.required().stream().allMatch(each -> has(each, whole))
                    && all.excluded().stream().noneMatch(each -> has(each, whole));
        }
        if (part instanceof Query.Any any) {
            return any.options().stream().anyMatch(each -> has(each, whole));
        }
        if (part instanceof Query.Listed list) {
            PreparedQuery entries = whole.entries(list, this);
            return has(entries.query(), entries);
        }
        if (part instanceof Query.Text words) {
            return whole.lookups(words).stream()
                    .anyMatch(lookup -> within(words.scope()).stream()
                            .anyMatch(field -> !field.find(lookup).isEmpty()));
        }
        if (part instanceof Query.Scoped placed) {
            int mentions = within(placed.scope()).stream()
                    .mapToInt(field -> Mention.separate(mentions(field, placed, whole, Mention.Part.WHOLE))
                            .size())
                    .sum();
            return mentions >= (placed instanceof Query.AtLeast atLeast ? atLeast.count() : 1);
        }
        if (part instanceof Query.Range range) {
            return text.fields()
                    .of(range.field())
                    .mapToDouble(value -> ((FieldValue.Ordered) value).position())
                    .anyMatch(position -> position >= range.least() && position <= range.most());
        }
        if (part instanceof Query.Within circle) {
            return text.fields()
                    .of(circle.field())
                    .anyMatch(place -> circle.centre().metersTo((FieldValue.Point) place) <= circle.meters());
        }
        return values.contains(((Query.Value) part).term());
    }

    /** Where a part of a query stands in one of the texts {@link #within} it. */
    public List<Mention> mentions(AnalysedText field, Query placed, PreparedQuery whole, Mention.Part part) {
        return new Mentions(this, field.positions()).of(placed, whole, part);
    }

    /** Of the body or else of the summary, if the query has matched there. A restricted body never leaves here. */
    public Optional<Snippet> snippet(PreparedQuery query) {
        return (text.restricted() ? Optional.<Snippet>empty() : passage(text.body(), body, query))
                .or(() -> passage(text.summary(), summary, query));
    }

    /** The hashes of its {@link WordPositions#anchors}, in order. */
    int[] anchors() {
        int[] made = anchors;
        if (made == null) {
            made = PreparedList.hashes(within(Query.Scope.ANYWHERE).stream()
                    .flatMap(field -> field.positions().anchors()));
            anchors = made;
        }
        return made;
    }

    private Optional<Snippet> passage(String text, AnalysedText field, PreparedQuery query) {
        BitSet characters = new BitSet();
        mark(query.query(), query, field, characters);
        return characters.isEmpty() ? Optional.empty() : Optional.of(Passage.best(text, characters));
    }

    /** What the article matches by: nothing excluded, and nothing of an option that fails as a whole. */
    void mark(Query part, PreparedQuery whole, AnalysedText field, BitSet characters) {
        if (part instanceof Query.All all) {
            all.required().forEach(each -> mark(each, whole, field, characters));
        } else if (part instanceof Query.Any any) {
            any.options().stream()
                    .filter(each -> !(each instanceof Query.All || each instanceof Query.AtLeast) || has(each, whole))
                    .forEach(each -> mark(each, whole, field, characters));
        } else if (part instanceof Query.Scoped scoped && scoped.scope() != Query.Scope.TITLE) {
            if (part instanceof Query.TermInList list) {
                PreparedQuery entries = whole.entries(list, this);
                mark(entries.query(), entries, field, characters);
            } else if (part instanceof Query.Text words) {
                whole.lookups(words).forEach(lookup -> characters.or(field.find(lookup)));
            } else {
                mentions(field, part, whole, Mention.Part.WHOLE).forEach(mention -> mention.mark(characters));
            }
        }
    }
}

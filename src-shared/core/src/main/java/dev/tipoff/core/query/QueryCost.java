package dev.tipoff.core.query;

import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.text.forms.Language;
import java.util.List;

/** About how many queries Elasticsearch has to build each time that it tries an alert on an article. */
public record QueryCost(Language language) {
    /** Plain terms that are alternatives become one query, in which each costs far less. */
    private static final int PLAIN_TERMS_FOR_ONE = 20;

    public static int of(ParsedQuery query, DefaultLanguage byDefault) {
        return new QueryCost(byDefault.unless(query.language())).of(query.query());
    }

    private int of(Query query) {
        if (query instanceof Query.All all) {
            return all.required().stream().mapToInt(this::of).sum() + ofAlternatives(all.excluded());
        }
        return query instanceof Query.Any any ? ofAlternatives(any.options()) : 1;
    }

    private int ofAlternatives(List<Query> options) {
        List<Query> others = options.stream()
                .filter(option -> !(option instanceof Query.Text text && text.isPlain(language)))
                .toList();
        int plain = options.size() - others.size();
        return (plain + PLAIN_TERMS_FOR_ONE - 1) / PLAIN_TERMS_FOR_ONE
                + others.stream().mapToInt(this::of).sum();
    }
}

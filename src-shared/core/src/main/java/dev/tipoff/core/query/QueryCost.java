package dev.tipoff.core.query;

import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.text.forms.Language;
import java.util.Arrays;
import java.util.List;

/** About how many queries Elasticsearch has to build each time that it tries an alert on an article. */
public record QueryCost(Language language) {
    /** Plain terms that are alternatives become one query, in which each costs far less. */
    private static final int PLAIN_TERMS_FOR_ONE = 20;

    public static int of(ParsedQuery query, DefaultLanguage byDefault) {
        return new QueryCost(byDefault.unless(query.language(), query.publication())).of(query.query());
    }

    private int of(Query query) {
        if (query instanceof Query.All all) {
            return all.required().stream().mapToInt(this::of).sum() + ofAlternatives(all.excluded());
        }
        if (query instanceof Query.Any any) {
            return ofAlternatives(any.options());
        }
        return query instanceof Query.Text ? 1 : ofPositions(query);
    }

    /** Where positions count, each word is a query, each time that it is looked for. */
    static int ofPositions(Query query) {
        if (query instanceof Query.Words words) {
            return (int) Arrays.stream(words.text().split(" "))
                    .filter(word -> !word.equals("&"))
                    .count();
        }
        int times = query instanceof Query.AtLeast atLeast
                ? atLeast.count()
                : query instanceof Query.Proximity pair && !pair.ordered() ? 2 : 1;
        return Math.max(
                1, times * query.children().mapToInt(QueryCost::ofPositions).sum());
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

package dev.tipoff.core.match;

import dev.tipoff.core.query.Query;
import dev.tipoff.text.match.Mention;
import dev.tipoff.text.match.WordPositions;
import java.util.List;
import java.util.stream.Stream;

/** Finds where the parts of a query stand in one text of an article. */
record Mentions(AnalysedArticle article, WordPositions text) {
    /** @param query what can be counted: words, a list, a proximity, or alternatives of those */
    List<Mention> of(Query query, PreparedQuery whole, Mention.Part part) {
        if (query instanceof Query.Words words) {
            return whole.sequences(words).stream()
                    .flatMap(sequence -> text.find(sequence, part).stream())
                    .toList();
        }
        if (query instanceof Query.TermInList list) {
            PreparedQuery entries = whole.entries(list, article);
            return of(entries.query(), entries, part);
        }
        if (query instanceof Query.Proximity pair) {
            return Stream.concat(
                            following(pair.left(), pair.right(), pair.gap(), whole),
                            pair.ordered() ? Stream.empty() : following(pair.right(), pair.left(), pair.gap(), whole))
                    .toList();
        }
        return query.children()
                .flatMap(option -> of(option, whole, part).stream())
                .toList();
    }

    private Stream<Mention> following(Query first, Query second, int gap, PreparedQuery whole) {
        List<Mention> before = of(first, whole, Mention.Part.LAST_WORD);
        return before.isEmpty()
                ? Stream.empty()
                : Mention.following(before, of(second, whole, Mention.Part.FIRST_WORD), gap).stream();
    }
}

package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.query.Query;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.match.Mention;
import dev.tipoff.text.match.WordPattern;
import dev.tipoff.text.match.WordPositions;
import dev.tipoff.text.match.WordSequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Compiles one part of a query that counts words or looks at their letters, for a field of {@link WordPositions}. */
final class PositionCompiler {
    /** Only the entries of lists can be more. Such an alert matches all the same, since the percolator gets no entries. */
    private static final int MOST_PATTERNS = 60_000;

    private final TermCompiler whole;
    private final String field;
    private final Map<Query, List<Query>> options = new HashMap<>();
    private final Map<Query.Words, List<WordSequence>> sequences = new HashMap<>();
    private int patterns;

    PositionCompiler(TermCompiler whole, String field) {
        this.whole = whole;
        this.field = field;
    }

    ObjectNode compile(Query.Scoped query) {
        if (options(query).isEmpty()) {
            return SearchJson.none();
        }
        if (query instanceof Query.Words words
                && sequences(words).stream().allMatch(PositionCompiler::isDecidedByAnchors)) {
            return anchors(query);
        }
        ObjectNode stretch = query instanceof Query.AtLeast atLeast
                ? Intervals.inLaterWords(IntStream.range(0, atLeast.count())
                        .mapToObj(each -> stretch(atLeast.counted(), Mention.Part.WHOLE))
                        .toList())
                : stretch(query, Mention.Part.WHOLE);
        return QueryCompiler.indexedBy(
                anchors(query), SearchJson.object("intervals", SearchJson.object(field, stretch)));
    }

    /** Its alternatives, with a list's entries in its place, and without those that can find nothing. */
    private List<Query> options(Query query) {
        List<Query> known = options.get(query);
        if (known != null) {
            return known;
        }
        List<Query> found;
        if (query instanceof Query.Any) {
            found = query.children().flatMap(option -> options(option).stream()).toList();
        } else if (query instanceof Query.TermInList list) {
            found = whole.entries(list).map(this::options).orElse(List.of(list));
        } else {
            boolean findsNothing = query instanceof Query.Words words
                    ? sequences(words).isEmpty()
                    : query.children().anyMatch(side -> options(side).isEmpty());
            found = findsNothing ? List.of() : List.of(query);
        }
        options.put(query, found);
        return found;
    }

    private List<WordSequence> sequences(Query.Words words) {
        return sequences.computeIfAbsent(words, any -> words.sequences(whole.language()));
    }

    private ObjectNode stretch(Query query, Mention.Part part) {
        List<ObjectNode> stretches = new ArrayList<>();
        for (Query option : options(query)) {
            if (option instanceof Query.Words words) {
                sequences(words).forEach(sequence -> stretches.add(stretch(sequence, part)));
            } else if (option instanceof Query.Proximity pair) {
                stretches.add(stretch(pair));

            } else {
                List<ObjectNode> marks = ListTags.marks((Query.TermInList) option, whole.language(), part).stream()
                        .map(Intervals::terms)
                        .toList();
                stretches.add(marks.size() == 1 ? marks.get(0) : Intervals.inOrder(marks));
            }
        }
        return Intervals.anyOf(stretches);
    }

    private ObjectNode stretch(Query.Proximity pair) {
        List<ObjectNode> orders = new ArrayList<>(List.of(following(pair.left(), pair.right())));
        if (!pair.ordered()) {
            orders.add(following(pair.right(), pair.left()));
        }
        return Intervals.atMost(pair.gap() + 2, ArticleTerms.TEXT_END, Intervals.anyOf(orders));
    }

    private ObjectNode following(Query first, Query second) {
        return Intervals.inLaterWords(
                List.of(stretch(first, Mention.Part.LAST_WORD), stretch(second, Mention.Part.FIRST_WORD)));
    }

    private ObjectNode stretch(WordSequence sequence, Mention.Part part) {
        List<ObjectNode> words =
                sequence.patterns(part).stream().map(this::word).toList();
        if (words.size() == 1) {
            return words.get(0);
        }
        ObjectNode all = Intervals.atMost(words.size(), WordPositions.PARAGRAPH_END, Intervals.inLaterWords(words));
        return switch (part) {
            case WHOLE -> all;
            case FIRST_WORD -> Intervals.inside(words.get(0), all);
            case LAST_WORD -> Intervals.inside(words.get(words.size() - 1), all);
        };
    }

    private ObjectNode word(List<WordPattern> options) {
        patterns += options.size();
        if (patterns > MOST_PATTERNS) {
            throw new OverLimit(
                    "The lists inside NEAR or ATLEAST are too long to search the stored articles for. An alert can use them.");
        }
        return Intervals.anyOf(options.stream()
                .map(pattern -> Intervals.terms(pattern.indexTerms()))
                .toList());
    }

    /** A query of single terms that every match has. */
    private ObjectNode anchors(Query query) {
        Set<String> terms = new TreeSet<>();
        List<ObjectNode> others = new ArrayList<>();
        for (Query option : options(query)) {
            if (option instanceof Query.Words words) {
                for (WordSequence sequence : sequences(words)) {
                    List<List<String>> telling = tellingAnchors(sequence);
                    if (telling.size() == 1) {
                        terms.addAll(telling.get(0));
                    } else {
                        others.add(SearchJson.filter(
                                telling.stream()
                                        .map(word -> whole.anyOf(field, word))
                                        .toList(),
                                List.of()));
                    }
                }
            } else if (option instanceof Query.TermInList list) {
                terms.addAll(ListTags.marks(list, whole.language(), Mention.Part.FIRST_WORD));
            } else {
                others.add(
                        SearchJson.filter(option.children().map(this::anchors).toList(), List.of()));
            }
        }
        Each.slices(terms, TermCompiler.TERMS_A_QUERY).forEach(slice -> others.add(whole.anyOf(field, slice)));
        return TermCompiler.either(Each.slices(others, TermCompiler.TERMS_A_QUERY).stream()
                .map(TermCompiler::either)
                .toList());
    }

    /** Of each word that is not a small one, or of all if all are. */
    private static List<List<String>> tellingAnchors(WordSequence sequence) {
        List<List<WordPattern>> words = sequence.patterns(Mention.Part.WHOLE);
        List<List<WordPattern>> telling = words.stream()
                .filter(word -> !QueryCompiler.SMALL_WORDS.contains(word.get(0).text()))
                .toList();
        return (telling.isEmpty() ? words : telling)
                .stream()
                        .map(word -> word.stream()
                                .map(WordPattern::anchor)
                                .distinct()
                                .toList())
                        .toList();
    }

    private static boolean isDecidedByAnchors(WordSequence sequence) {
        return sequence.words().size() == 1
                && sequence.words().get(0).stream()
                        .allMatch(pattern -> pattern.anchor().equals(pattern.indexTerms()));
    }
}

package dev.tipoff.bench.workload;

import dev.tipoff.bench.run.BenchFailure;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words of some articles, from which any number of different queries can be made. */
public final class Vocabulary {
    private static final Pattern WORD = Pattern.compile("\\p{L}{2,}");
    private static final int TOO_COMMON = 50;
    private static final int[] QUERY_LENGTHS = {2, 2, 2, 2, 2, 3, 3, 3, 4, 5};
    private static final int MOST_TRIES_A_QUERY = 20;

    /** The word that most articles have comes first. */
    private final List<String> ranked;

    public Vocabulary(List<NumberedArticle> articles) {
        Map<String, Integer> counts = new HashMap<>();
        for (NumberedArticle article : articles) {
            WORD.matcher((article.title() + " " + article.body()).toLowerCase(Locale.ROOT))
                    .results()
                    .map(MatchResult::group)
                    .filter(word -> !Workload.OPERATORS.contains(word))
                    .distinct()
                    .forEach(word -> counts.merge(word, 1, Integer::sum));
        }
        ranked = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Two to five words each, by Zipf's law without the commonest. No two have the same words, in any order. */
    public List<String> distinctQueries(int count, long seed) {
        Set<String> queries = new LinkedHashSet<>();
        if (ranked.size() > 2 * TOO_COMMON) {
            Zipf ranks = new Zipf(TOO_COMMON, ranked.size());
            SplittableRandom random = new SplittableRandom(seed);
            for (long tries = (long) MOST_TRIES_A_QUERY * count; tries > 0 && queries.size() < count; tries--) {
                int length = QUERY_LENGTHS[random.nextInt(QUERY_LENGTHS.length)];
                SortedSet<String> words = new TreeSet<>();
                while (words.size() < length) {
                    words.add(ranked.get(ranks.draw(random)));
                }
                queries.add(String.join(" ", words));
            }
        }
        if (queries.size() < count) {
            throw new BenchFailure(
                    "The corpus has " + ranked.size() + " words, too few for " + count + " different queries.");
        }
        return List.copyOf(queries);
    }
}

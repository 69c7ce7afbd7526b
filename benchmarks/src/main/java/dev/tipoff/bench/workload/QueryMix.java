package dev.tipoff.bench.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Gives half of some plain queries an operator: a phrase, an {@code OR}, an exclusion or a prefix, an eighth each. */
public final class QueryMix {
    private static final Pattern LONG_WORD = Pattern.compile("\\b[a-z]{4,}\\b");
    private static final int SHORTEST_PREFIX = 4;
    private static final int LETTERS_CUT = 2;

    private QueryMix() {}

    public static List<SearchSpec> of(List<String> queries, Workload workload) {
        return IntStream.range(0, queries.size())
                .mapToObj(number -> {
                    String query = queries.get(number);
                    return switch (number % 8) {
                        case 1 -> withPhrase(query);
                        case 3 -> withEither(query, queries.get(number - 1));
                        case 5 -> withExclusion(query, workload.anyArticle(number));
                        case 7 -> withPrefix(query);
                        default -> SearchSpec.ofWords(query);
                    };
                })
                .toList();
    }

    /** Of its first two words. */
    private static SearchSpec withPhrase(String query) {
        List<String> words = words(query);
        int length = Math.min(2, words.size());
        return replaced(query, 0, length, new SearchSpec.Phrase(String.join(" ", words.subList(0, length))));
    }

    /** Its first word, or that of another query. */
    private static SearchSpec withEither(String query, String another) {
        return replaced(
                query,
                0,
                1,
                new SearchSpec.Either(words(query).get(0), words(another).get(0)));
    }

    /** Of a word from a title, so that it does exclude some articles. */
    private static SearchSpec withExclusion(String query, NumberedArticle article) {
        Matcher word = LONG_WORD.matcher(article.title().toLowerCase(Locale.ROOT));
        return word.find() ? replaced(query, 0, 0, new SearchSpec.Without(word.group())) : SearchSpec.ofWords(query);
    }

    /** Its first word that is long enough, without its ending. */
    private static SearchSpec withPrefix(String query) {
        List<String> words = words(query);
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            if (LONG_WORD.matcher(word).matches()) {
                String start = word.substring(0, Math.max(SHORTEST_PREFIX, word.length() - LETTERS_CUT));
                return replaced(query, at, at + 1, new SearchSpec.Prefix(start));
            }
        }
        return SearchSpec.ofWords(query);
    }

    private static SearchSpec replaced(String query, int from, int to, SearchSpec.Part part) {
        List<SearchSpec.Part> parts = new ArrayList<>(SearchSpec.ofWords(query).parts());
        parts.subList(from, to).clear();
        parts.add(part);
        return new SearchSpec(List.copyOf(parts));
    }

    private static List<String> words(String query) {
        return List.of(query.split(" ", -1));
    }
}

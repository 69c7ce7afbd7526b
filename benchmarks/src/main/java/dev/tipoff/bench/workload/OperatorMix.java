package dev.tipoff.bench.workload;

import dev.tipoff.bench.workload.SearchSpec.Either;
import dev.tipoff.bench.workload.SearchSpec.Part;
import dev.tipoff.bench.workload.SearchSpec.Phrase;
import dev.tipoff.bench.workload.SearchSpec.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives every one of some plain queries an operator of media monitoring. The rest of its words stay required. */
public final class OperatorMix {
    private static final int LONG_LIST = 10_000;
    private static final int SHORT_LISTS = 5;
    private static final int SHORT_LIST = 30;
    private static final int SOURCES = 2 * LONG_LIST;
    private static final Zipf SOURCE_SIZES = new Zipf(0, SOURCES);
    private static final int[] GAPS = {1, 2, 3, 5, 5, 5, 10, 10, 15, 25};

    /** Each with the words of a query that it can take the place of. */
    private enum Kind {
        NEAR("\\S+ \\S+( \\S+)?"),
        ONEAR("\\S+ \\S+"),
        PREFIX_IN_PHRASE("\\S+ [a-z]{4,}"),
        SUFFIX("[a-z]{6,}"),
        CASE("[a-z]{2,}( [a-z]{2,})?"),
        AT_LEAST("\\S+"),
        SITE_OR_TITLE("\\S+"),
        LIST("\\S+");

        private final Pattern operand;

        Kind(String operand) {
            this.operand = Pattern.compile("(?<!\\S)" + operand + "(?!\\S)");
        }
    }

    private final Map<String, List<String>> lists = new HashMap<>();
    private final long seed;

    /** The lists' terms are the workload's queries of one or two words. Every other source is blocked. */
    public OperatorMix(Workload workload, long seed) {
        this.seed = new SplittableRandom(seed).nextLong();
        List<String> terms = workload.queries(null).stream()
                .filter(query -> query.split(" ", -1).length <= 2)
                .distinct()
                .limit(LONG_LIST)
                .toList();
        lists.put("long", terms);
        for (int list = 0; list < SHORT_LISTS; list++) {
            lists.put(
                    "short-" + list,
                    terms.stream()
                            .skip((long) list * SHORT_LIST)
                            .limit(SHORT_LIST)
                            .toList());
        }
        lists.put(
                "blocked",
                IntStream.range(0, LONG_LIST)
                        .mapToObj(half -> domain(2 * half + 1))
                        .toList());
    }

    /** A query gets the kind that is rarest so far, of those that it has the words for. */
    public AlertSet alerts(List<String> queries) {
        SplittableRandom random = new SplittableRandom(seed - 1);
        Map<Kind, Integer> uses = new EnumMap<>(Kind.class);
        List<SearchSpec> searches = new ArrayList<>();
        for (String query : queries) {
            Kind kind = Arrays.stream(Kind.values())
                    .filter(each -> each.operand.matcher(query).find())
                    .min(Comparator.comparingInt(each -> uses.getOrDefault(each, 0)))
                    .orElseThrow();
            uses.merge(kind, 1, Integer::sum);
            Matcher operand = kind.operand.matcher(query);
            String taken = operand.results().findFirst().orElseThrow().group();
            String rest = operand.replaceFirst("").strip().replace("  ", " ");
            String another = queries.get(random.nextInt(queries.size())).split(" ", -1)[0];
            List<Part> parts = new ArrayList<>(
                    rest.isEmpty() ? List.of() : SearchSpec.ofWords(rest).parts());
            parts.addAll(operator(kind, List.of(taken.split(" ", -1)), another, random));
            searches.add(new SearchSpec(List.copyOf(parts)));
        }
        return new AlertSet(List.copyOf(searches), Map.of(), Map.copyOf(lists));
    }

    /** A quarter of the sources that it gives are subdomains. */
    public NumberedArticle withSource(NumberedArticle article) {
        if (article.json().hasNonNull("source")) {
            return article;
        }
        SplittableRandom random = new SplittableRandom(seed + article.number());
        String source = (random.nextInt(4) == 0 ? "news." : "") + domain(SOURCE_SIZES.draw(random));
        return new NumberedArticle(article.number(), article.json().deepCopy().put("source", source));
    }

    /** @param another the first word of some other query */
    private static List<Part> operator(Kind kind, List<String> words, String another, SplittableRandom random) {
        String first = words.get(0);
        String last = words.get(words.size() - 1);
        Word word = new Word(first);
        int gap = GAPS[random.nextInt(GAPS.length)];
        return switch (kind) {
            case NEAR ->
                List.of(new SearchSpec.Near(
                        new Either(first, another),
                        words.size() == 2 ? new Word(last) : new Phrase(words.get(1) + " " + last),
                        gap,
                        false));
            case ONEAR ->
                List.of(new SearchSpec.Near(
                        word,
                        random.nextInt(4) == 0 && last.matches("[a-z]{4,}")
                                ? new SearchSpec.Prefix(start(last))
                                : new Word(last),
                        gap,
                        true));
            case PREFIX_IN_PHRASE -> List.of(new Phrase(first + " " + start(last) + "*"));
            case SUFFIX -> List.of(new SearchSpec.Suffix(first.substring(Math.min(3, first.length() - 5))));
            case CASE ->
                List.of(new SearchSpec.Cased(
                        words.stream().map(OperatorMix::asName).collect(Collectors.joining(" "))));
            case AT_LEAST ->
                List.of(new SearchSpec.AtLeast(
                        random.nextInt(2, 5), random.nextBoolean() ? word : new Either(first, another)));
            case SITE_OR_TITLE ->
                random.nextBoolean()
                        ? List.of(new SearchSpec.InTitle(word))
                        : List.of(
                                word,
                                new Either(IntStream.range(0, 3)
                                        .<Part>mapToObj(site -> new SearchSpec.Site(domain(SOURCE_SIZES.draw(random))))
                                        .toList()));
            case LIST ->
                List.of(
                        word,
                        switch (random.nextInt(3)) {
                            case 0 -> new SearchSpec.InList("long");
                            case 1 -> new SearchSpec.InList("short-" + random.nextInt(SHORT_LISTS));
                            default -> new SearchSpec.Without(new SearchSpec.SourceInList("blocked"));
                        });
        };
    }

    private static String start(String word) {
        return word.substring(0, Math.max(4, word.length() - 2));
    }

    /** A short word becomes an acronym. */
    private static String asName(String word) {
        int capitals = word.length() <= 3 ? word.length() : 1;
        return word.substring(0, capitals).toUpperCase(Locale.ROOT) + word.substring(capitals);
    }

    private static String domain(int rank) {
        return "site" + rank + ".example";
    }
}

package dev.tipoff.bench.workload;

import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Articles and queries of made-up words, which follow Zipf's law. Each depends on the seed and its number alone. */
final class Generator {
    private static final int VOCABULARY = 50_000;
    private static final String CONSONANTS = "bdfgklmnprtvz";
    private static final String VOWELS = "aeiou";
    private static final int TITLE_WORDS = 7;
    private static final int SHORTEST_BODY = 25;
    private static final int MEAN_BODY = 123;
    private static final int[] QUERY_LENGTHS = {1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6};

    /** People search for rarer words than writers use, and most of all where they type only one. */
    private static final Zipf IN_ARTICLES = new Zipf(0, VOCABULARY);

    private static final Zipf IN_QUERIES = new Zipf(50, VOCABULARY);
    private static final Zipf ALONE = new Zipf(1000, VOCABULARY);

    private final long seed;

    Generator(long seed) {
        this.seed = new SplittableRandom(seed).nextLong();
    }

    NumberedArticle article(int number) {
        SplittableRandom random = new SplittableRandom(seed + number);
        int length = SHORTEST_BODY + (int) (random.nextExponential() * (MEAN_BODY - SHORTEST_BODY));
        StringBuilder body = new StringBuilder();
        while (length > 0) {
            int sentence = Math.min(length, random.nextInt(8, 28));
            body.append(capitalised(words(IN_ARTICLES, sentence, random))).append(". ");
            length -= sentence;
        }
        return NumberedArticle.of(
                number,
                capitalised(words(IN_ARTICLES, TITLE_WORDS, random)),
                body.toString().strip());
    }

    String query(int number) {
        SplittableRandom random = new SplittableRandom(seed - 1 - number);
        int length = QUERY_LENGTHS[random.nextInt(QUERY_LENGTHS.length)];
        return words(length == 1 ? ALONE : IN_QUERIES, length, random);
    }

    private static String words(Zipf ranks, int count, SplittableRandom random) {
        return IntStream.generate(() -> ranks.draw(random))
                .limit(count)
                .mapToObj(Generator::word)
                .collect(Collectors.joining(" "));
    }

    /** The rank, with syllables for digits: so common words are short, and no word is an operator. */
    private static String word(int rank) {
        StringBuilder word = new StringBuilder();
        int syllables = CONSONANTS.length() * VOWELS.length();
        for (int rest = rank; rest >= 0; rest = rest / syllables - 1) {
            word.append(CONSONANTS.charAt(rest % CONSONANTS.length()))
                    .append(VOWELS.charAt(rest % syllables / CONSONANTS.length()));
        }
        return word.toString();
    }

    private static String capitalised(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}

package dev.tipoff.bench.workload;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Gives every reader a query of their own that exactly five articles match, whatever the corpus. A storyline is five
 * articles into which the same seven made-up names are strewn. Each of its fifty readers asks for one to three of them.
 */
public final class DigestWorkload {
    public static final int ARTICLES_EACH = 5;
    private static final int READERS_EACH = 50;
    private static final int NAMES = 7;

    /** The bits say which names a query has. There are 63, so enough for a storyline's readers. */
    private static final int[] CHOICES = IntStream.range(1, 1 << NAMES)
            .filter(bits -> Integer.bitCount(bits) <= 3)
            .toArray();

    private final Workload workload;
    private final int readers;
    private final int count;

    public DigestWorkload(Workload workload, int readers) {
        this.workload = workload;
        this.readers = readers;
        this.count = (readers + READERS_EACH - 1) / READERS_EACH;
    }

    public List<String> queries() {
        return IntStream.range(0, readers)
                .mapToObj(reader -> IntStream.range(0, NAMES)
                        .filter(name -> (CHOICES[reader / count] >> name & 1) == 1)
                        .mapToObj(name -> name(reader % count, name))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    /** The storylines take turns, so that a reader's matches lie far apart in the window's topic. */
    public List<NumberedArticle> articles() {
        return IntStream.range(0, count * ARTICLES_EACH).mapToObj(this::article).toList();
    }

    public List<Hit> hitsOf(int reader) {
        return IntStream.range(0, ARTICLES_EACH)
                .mapToObj(turn -> new Hit(turn * count + reader % count, reader))
                .toList();
    }

    private NumberedArticle article(int number) {
        NumberedArticle original = workload.anyArticle(number);
        SplittableRandom random = new SplittableRandom(number);
        List<String> words = new ArrayList<>(Arrays.asList(original.body().split(" ", -1)));
        for (int name = 0; name < NAMES; name++) {
            words.add(random.nextInt(words.size() + 1), name(number % count, name));
        }
        return NumberedArticle.of(number, original.title(), String.join(" ", words));
    }

    /** The digits keep it out of any language, and away from the stemmer. */
    private static String name(int storyline, int name) {
        return "zq" + storyline + "x" + name;
    }
}

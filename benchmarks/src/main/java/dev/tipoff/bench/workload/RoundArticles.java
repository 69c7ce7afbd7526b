package dev.tipoff.bench.workload;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The articles of a warm-up and of each timed round, all different records of the corpus. */
public record RoundArticles(List<NumberedArticle> warmUp, List<List<NumberedArticle>> measured) {
    public static RoundArticles of(Workload workload, int warmUp, int repeats, int size) {
        List<NumberedArticle> all = workload.articles(warmUp + repeats * size);
        return new RoundArticles(
                all.subList(0, warmUp),
                IntStream.range(0, repeats)
                        .mapToObj(round -> all.subList(warmUp + round * size, warmUp + (round + 1) * size))
                        .toList());
    }

    public RoundArticles map(UnaryOperator<NumberedArticle> change) {
        return new RoundArticles(
                warmUp.stream().map(change).toList(),
                measured.stream()
                        .map(round -> round.stream().map(change).toList())
                        .toList());
    }

    public int size() {
        return measured.get(0).size();
    }
}

package dev.tipoff.bench.words;

import static dev.tipoff.system.client.Texts.text;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.tipoff.bench.run.BenchReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;

/** What Tipoff and Lucene's stock analyzers find of a file's cases, by language. It needs no server. */
public final class WordRecall {
    private static final int MOST_LOOK_ALIKES_IN_100 = 7;

    /** @param lookAlikes cases that should not match */
    record Count(long forms, long lookAlikes) {
        static Count of(List<WordCase> cases, Predicate<WordCase> found) {
            List<WordCase> hits = cases.stream().filter(found).toList();
            long forms = hits.stream().filter(WordCase::matches).count();
            return new Count(forms, hits.size() - forms);
        }
    }

    record Result(String language, Count all, Count ours, Count stock) {
        boolean findsAsMany() {
            return ours.forms() >= stock.forms();
        }

        boolean takesFewLookAlikes() {
            return 100 * ours.lookAlikes() <= MOST_LOOK_ALIKES_IN_100 * all.lookAlikes();
        }
    }

    private WordRecall() {}

    public static void run(Path file, BenchReport report) {
        List<Result> results = measure(WordCase.read(file));
        report.heading("words");
        report.line("The cases of %s. A look-alike is one that should not match.", file.getFileName());
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("", "forms", "Tipoff finds", "Lucene finds", "look-alikes", "Tipoff takes", "Lucene takes"));
        for (Result result : results) {
            Count all = result.all();
            rows.add(List.of(
                    result.language(),
                    text("%,d", all.forms()),
                    share(result.ours().forms(), all.forms()),
                    share(result.stock().forms(), all.forms()),
                    text("%,d", all.lookAlikes()),
                    share(result.ours().lookAlikes(), all.lookAlikes()),
                    share(result.stock().lookAlikes(), all.lookAlikes())));
        }
        report.table(rows);
        report.check(
                "Each language finds at least as many forms as Lucene's analyzer",
                results.stream().allMatch(Result::findsAsMany));
        report.check(
                text("Each takes at most %d%% of the look-alikes", MOST_LOOK_ALIKES_IN_100),
                results.stream().allMatch(Result::takesFewLookAlikes));
    }

    static List<Result> measure(List<WordCase> cases) {
        List<Result> results = new ArrayList<>();
        cases.stream()
                .collect(groupingBy(WordCase::language, LinkedHashMap::new, toList()))
                .forEach((language, own) -> {
                    try (StockAnalyzer stock = new StockAnalyzer(language)) {
                        results.add(new Result(
                                language,
                                Count.of(own, any -> true),
                                Count.of(own, WordCase::isFoundByTipoff),
                                Count.of(own, stock::finds)));
                    }
                });
        return results;
    }

    private static String share(long part, long whole) {
        return whole == 0 ? "" : text("%,d (%.0f%%)", part, 100.0 * part / whole);
    }
}

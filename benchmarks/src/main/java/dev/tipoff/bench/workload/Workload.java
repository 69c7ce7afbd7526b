package dev.tipoff.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.bench.matching.SearchClient;
import dev.tipoff.bench.run.BenchFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The articles and queries of a run: those of the files that are given, and generated ones where none is. */
public final class Workload {
    public static final int GENERATED_QUERIES = 100_000;
    static final Set<String> OPERATORS = Set.of("and", "or", "not");
    private static final int GENERATED_FOR_VOCABULARY = 10_000;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}]*");

    private final Generator generator;
    private final @Nullable List<NumberedArticle> corpus;
    private final @Nullable List<String> queries;
    private final String origin;

    public Workload(@Nullable Path corpusFile, @Nullable Path queryFile, long seed) {
        this.generator = new Generator(seed);
        this.corpus = corpusFile == null ? null : readCorpus(corpusFile);
        this.queries = queryFile == null ? null : readQueries(queryFile);
        String generated = "the generator (seed " + seed + ")";
        this.origin = "articles from " + (corpusFile == null ? generated : corpusFile.getFileName()) + ", queries from "
                + (queryFile == null ? generated : queryFile.getFileName());
    }

    public String origin() {
        return origin;
    }

    /** The first articles, which are all different records of the corpus. */
    public List<NumberedArticle> articles(int count) {
        if (corpus != null && corpus.size() < count) {
            throw new BenchFailure(
                    "These sizes need " + count + " articles, and the corpus has " + corpus.size() + ".");
        }
        return IntStream.range(0, count).mapToObj(this::anyArticle).toList();
    }

    /** Starts again at the corpus's first article after its last. */
    public NumberedArticle anyArticle(int index) {
        return corpus == null ? generator.article(index) : corpus.get(index % corpus.size());
    }

    public Vocabulary vocabulary() {
        return new Vocabulary(corpus == null ? articles(GENERATED_FOR_VOCABULARY) : corpus);
    }

    /** Each is lower-case words with single spaces between them. Without a count, all that the file has. */
    public List<String> queries(@Nullable Integer count) {
        if (queries == null) {
            return IntStream.range(0, count == null ? GENERATED_QUERIES : count)
                    .mapToObj(generator::query)
                    .toList();
        }
        if (count != null && queries.size() < count) {
            throw new BenchFailure("--alerts is " + count + ", and the file has " + queries.size() + " queries.");
        }
        return count == null ? queries : queries.subList(0, count);
    }

    private static List<NumberedArticle> readCorpus(Path file) {
        List<NumberedArticle> articles = new ArrayList<>();
        List<String> lines = InputFile.lines(file);
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).isBlank()) {
                articles.add(article(articles.size(), lines.get(i), file + ", line " + (i + 1)));
            }
        }
        return nonEmpty(articles, file + " has no articles.");
    }

    private static NumberedArticle article(int number, String line, String place) {
        try {
            if (!(SearchClient.JSON.readTree(line.getBytes(UTF_8)) instanceof ObjectNode json)
                    || !json.path("title").isTextual()
                    || !json.path("body").isTextual()) {
                throw new BenchFailure(place + ": a benchmark's article needs a title and a body, both as text.");
            }
            return NumberedArticle.of(number, json);
        } catch (IOException e) {
            throw new BenchFailure(place + " is not a JSON object. A corpus has one on each line.");
        }
    }

    /** The baselines have no parser, so only the words of a line count. */
    private static List<String> readQueries(Path file) {
        List<String> plain = InputFile.lines(file).stream()
                .map(line -> WORD.matcher(line.toLowerCase(Locale.ROOT))
                        .results()
                        .map(MatchResult::group)
                        .filter(word -> !OPERATORS.contains(word))
                        .collect(Collectors.joining(" ")))
                .filter(query -> !query.isEmpty())
                .toList();
        return nonEmpty(plain, file + " has no queries.");
    }

    private static <T> List<T> nonEmpty(List<T> items, String otherwise) {
        if (items.isEmpty()) {
            throw new BenchFailure(otherwise);
        }
        return items;
    }
}

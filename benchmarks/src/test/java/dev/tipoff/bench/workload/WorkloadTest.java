package dev.tipoff.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadTest {
    private final Workload generated = new Workload(null, null, 1);

    @TempDir
    Path folder;

    @Test
    void theSeedAloneDecidesWhatIsGenerated() {
        assertThat(new Workload(null, null, 1).articles(20)).isEqualTo(generated.articles(20));
        assertThat(new Workload(null, null, 1).queries(20)).isEqualTo(generated.queries(20));
        assertThat(new Workload(null, null, 2).articles(20)).doesNotContainAnyElementsOf(generated.articles(20));
    }

    @Test
    void generatedArticlesHaveAbout130Words() {
        assertThat(generated.articles(1000).stream()
                        .mapToInt(article -> words(article).size())
                        .average()
                        .orElseThrow())
                .isBetween(120.0, 140.0);
    }

    @Test
    void generatedQueriesHaveOneToSixWords() {
        assertThat(generated.queries(1000).stream()
                        .map(query -> query.split(" ", -1).length)
                        .distinct())
                .containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6);
    }

    @Test
    void aGeneratedArticleMatchesSomeTensOf100000Queries() {
        assertThat(hits(generated.articles(50), generated.queries(100_000)).size() / 50)
                .isBetween(30, 80);
    }

    @Test
    void storylinesGiveEveryReaderTheirOwnQueryAndExactlyFiveArticles() {
        DigestWorkload storylines = new DigestWorkload(generated, 620);

        assertThat(storylines.queries()).hasSize(620).doesNotHaveDuplicates();
        assertThat(hits(storylines.articles(), storylines.queries()))
                .hasSize(620 * 5)
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 620)
                        .boxed()
                        .flatMap(reader -> storylines.hitsOf(reader).stream())
                        .toList());
    }

    @Test
    void aQueryFileIsCutDownToPlainWords() throws IOException {
        Path file = folder.resolve("queries.txt.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("Oil OR \"gas\"\r\n\r\n!!!\r\ncafé  prices\r\n".getBytes(UTF_8));
        }

        assertThat(new Workload(null, file, 1).queries(null)).containsExactly("oil gas", "café prices");
    }

    @Test
    void aCorpusIsRenumberedAndNeverStretched() throws IOException {
        Path file = Files.writeString(folder.resolve("corpus.jsonl"), """
                {"id": "x", "title": "One", "body": "Snow"}

                {"id": "x", "title": "Two", "body": ""}
                """);
        Workload workload = new Workload(file, null, 1);

        assertThat(workload.articles(2)).extracting(NumberedArticle::body).containsExactly("Snow", "");
        assertThat(NumberedArticle.linkedFrom(workload.articles(2).get(1).json().toString()))
                .containsExactly(1);
        assertThatThrownBy(() -> workload.articles(3)).hasMessageContaining("the corpus has 2");
    }

    @Test
    void aBadArticleIsNamedByItsLine() throws IOException {
        Path file = Files.writeString(folder.resolve("corpus.jsonl"), "\n{\"id\": 1}\n");

        assertThatThrownBy(() -> new Workload(file, null, 1))
                .hasMessageContaining("line 2: a benchmark's article needs a title");
    }

    private static List<Hit> hits(List<NumberedArticle> articles, List<String> queries) {
        List<List<String>> wanted =
                queries.stream().map(query -> List.of(query.split(" ", -1))).toList();
        List<Hit> hits = new ArrayList<>();
        for (NumberedArticle article : articles) {
            Set<String> present = new HashSet<>(words(article));
            IntStream.range(0, wanted.size())
                    .filter(reader -> present.containsAll(wanted.get(reader)))
                    .forEach(reader -> hits.add(new Hit(article.number(), reader)));
        }
        return hits;
    }

    private static List<String> words(NumberedArticle article) {
        return Arrays.asList((article.title() + " " + article.body())
                .toLowerCase(Locale.ROOT)
                .split("\\W+", 0));
    }
}

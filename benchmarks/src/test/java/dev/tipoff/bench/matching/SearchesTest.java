package dev.tipoff.bench.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.bench.workload.Extremes;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.QueryMix;
import dev.tipoff.bench.workload.SearchSpec;
import dev.tipoff.bench.workload.Vocabulary;
import dev.tipoff.bench.workload.Workload;
import dev.tipoff.system.client.Json;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SearchesTest {
    private final Workload generated = new Workload(null, null, 1);

    @Test
    void halfOfAMixHasAnOperator() {
        List<String> queries =
                List.of("oil", "interest rate cut", "gas", "coal price", "tin", "zinc", "gold", "us electric car");

        List<String> typed =
                QueryMix.of(queries, generated).stream().map(SearchSpec::typed).toList();

        assertThat(typed)
                .startsWith("oil", "cut \"interest rate\"", "gas", "price (coal OR gas)", "tin")
                .endsWith("gold", "us car electr*");
        assertThat(typed.get(5)).matches("zinc -[a-z]{4,}");
    }

    @Test
    void bothMonitorsFindWhatTheQueryLanguagePromises() throws IOException {
        List<SearchSpec> searches = List.of(
                SearchSpec.ofWords("cafe rate"),
                new SearchSpec(List.of(new SearchSpec.Phrase("interest rates"))),
                new SearchSpec(List.of(new SearchSpec.Either("tin", "bank"))),
                new SearchSpec(List.of(new SearchSpec.Prefix("inter"))),
                new SearchSpec(List.of(new SearchSpec.Word("bank"), new SearchSpec.Without("tin"))),
                new SearchSpec(List.of(new SearchSpec.Word("bank"), new SearchSpec.Without("rate"))),
                new SearchSpec(List.of(new SearchSpec.Phrase("interest rate"))),
                new SearchSpec(List.of(new SearchSpec.Phrase("bank interest"))),
                SearchSpec.ofWords("bank tin"));
        try (LuceneMonitor standard = LuceneMonitor.standard();
                LuceneMonitor threePass = LuceneMonitor.threePass()) {
            for (LuceneMonitor monitor : List.of(standard, threePass)) {
                monitor.add(searches);

                assertThat(monitor.match(NumberedArticle.of(7, "The Café's bank", "Interest rates rose.")))
                        .extracting(Hit::reader)
                        .containsExactlyInAnyOrder(0, 1, 2, 3, 4);
            }
        }
    }

    @Test
    void noTwoQueriesOfAVocabularyHaveTheSameWords() {
        List<String> queries = new Vocabulary(generated.articles(20)).distinctQueries(5000, 1);

        assertThat(queries.stream().map(query -> Set.of(query.split(" ", -1))).distinct())
                .hasSize(5000);
    }

    @Test
    void aVocabularyThatIsTooSmallIsRefused() {
        Vocabulary few = new Vocabulary(List.of(NumberedArticle.of(0, "Snow", "and ice")));

        assertThatThrownBy(() -> few.distinctQueries(10, 1)).hasMessageContaining("has 2 words");
    }

    @Test
    void extremesHaveExactlyTheSizeAskedFor() {
        assertThat(Json.write(Extremes.prose(12, 5000, generated).forApi())).hasSize(5000);
        assertThat(Json.write(Extremes.differentWords(12, 5000).forApi())).hasSize(5000);
        assertThat(Extremes.characters(12, 10_001).query()).hasSize(10_001);
        assertThat(Extremes.nested(1, 2).query()).isEqualTo("q1q0q (q1q1q OR (q1q2q q1q3q))");
    }
}

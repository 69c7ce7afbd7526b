package dev.tipoff.core.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.match.DefaultLanguage;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryCostTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "harbour | 1",
                "harbour wall repair | 3",
                "\"harbour wall\" OR \"sea wall\" | 2",
                "harbour OR port OR doc* | 1",
                "harb* OR port* | 2",
                "title:har* OR title:por* | 2",
                "(harbour OR port) -wine -cheese -tag:food | 3"
            })
    void countsWhatElasticsearchHasToBuild(String query, int cost) {
        assertThat(costOf(query)).isEqualTo(cost);
    }

    @Test
    void twentyPlainAlternativesCostOne() {
        assertThat(costOf(IntStream.range(0, 41).mapToObj(n -> "word" + n).collect(Collectors.joining(" OR "))))
                .isEqualTo(3);
    }

    private static int costOf(String query) {
        return QueryCost.of(
                new QueryParser(QueryLimits.DEFAULT).parse(QueryText.of(query)), DefaultLanguage.named("en"));
    }
}

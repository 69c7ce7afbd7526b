package dev.tipoff.core.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QueryLimitsTest {
    private final QueryParser parser = new QueryParser(QueryLimits.DEFAULT);
    private final QueryParser unlimited = new QueryParser(QueryLimits.NONE);

    @Test
    void countsCharactersInCodePoints() {
        assertReadsBack(parser, "🔥".repeat(10_000));
        assertRefused(parser, "a".repeat(10_001), "10000 characters");
    }

    @Test
    void countsWordsAsTermsInsidePhrasesToo() {
        assertReadsBack(parser, words(500, " OR "));
        assertRefused(parser, words(501, " "), "500 terms");
        assertRefused(parser, "tag:a \"" + words(500, " ") + '"', "500 terms");
    }

    @Test
    void countsLevelsOfBracketsNotPairs() {
        assertReadsBack(parser, "(a) ".repeat(30) + nested(20));
        assertRefused(parser, nested(21), "20 levels");
    }

    @Test
    void readsTheDeepestQueryThatAnySettingAllows() {
        assertReadsBack(unlimited, nested(QueryLimits.MAX_DEPTH));
        assertRefused(unlimited, "(".repeat(100_000), "200 levels");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new QueryLimits(1, 1, QueryLimits.MAX_DEPTH + 1))
                .withMessageContaining("200");
    }

    @Test
    void readsLongChainsOfOperatorsWithoutRecursion() {
        assertThat(parse(unlimited, "NOT title: ".repeat(50_000) + "a").interpretation())
                .isEqualTo("title:a");
    }

    private static String words(int count, String separator) {
        return IntStream.range(0, count).mapToObj(i -> "w" + i).collect(Collectors.joining(separator));
    }

    /** Each level of brackets adds two levels to the tree. */
    private static String nested(int levels) {
        return "a b OR (".repeat(levels) + "c d OR e" + ")".repeat(levels);
    }

    private static void assertReadsBack(QueryParser parser, String text) {
        ParsedQuery parsed = parse(parser, text);
        assertThat(parse(parser, parsed.interpretation())).isEqualTo(parsed);
    }

    private static void assertRefused(QueryParser parser, String text, String limit) {
        assertThatThrownBy(() -> parse(parser, text))
                .isInstanceOf(QueryError.class)
                .hasMessageContaining("limit of " + limit);
    }

    private static ParsedQuery parse(QueryParser parser, String text) {
        return parser.parse(QueryText.of(text));
    }
}

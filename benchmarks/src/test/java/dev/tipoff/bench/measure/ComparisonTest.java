package dev.tipoff.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.bench.workload.Hit;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Hit A = new Hit(1, 7);
    private static final Hit B = new Hit(7, 1);
    private static final Hit C = new Hit(1, 8);

    @Test
    void theSameMatchesInAnotherOrderPass() {
        assertThat(Comparison.of(List.of(A, B), List.of(B, A)).passes()).isTrue();
    }

    @Test
    void eachKindOfDifferenceFailsByItself() {
        assertThat(Comparison.of(List.of(A, B), List.of(A)).passes()).isFalse();
        assertThat(Comparison.of(List.of(A), List.of(A, A)).passes()).isFalse();
        assertThat(Comparison.of(List.of(A), List.of(A, B)).passes()).isFalse();
    }

    @Test
    void differencesAreNamedAlthoughTheCountsAgree() {
        assertThat(Comparison.of(List.of(A, B, new Hit(2, 2)), List.of(A, A, C)).summary())
                .isEqualTo(
                        "3 received, 2 missing such as [article 7 for reader 1, article 2 for reader 2],"
                                + " 1 repeated such as [article 1 for reader 7], 1 unexpected such as [article 1 for reader 8]");
    }

    @Test
    void aRunWithoutAnyMatchDoesNotPass() {
        assertThat(Comparison.of(List.of(), List.of()).passes()).isFalse();
    }
}

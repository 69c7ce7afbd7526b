package dev.tipoff.core.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EachTest {
    @Test
    void stepsThatEndAtOnceMayBeAnyNumberAndKeepTheirOrder() {
        List<Integer> items = IntStream.range(0, 50_000).boxed().toList();

        assertThat(Each.map(items, 32, item -> Uni.createFrom().item(item))
                        .await()
                        .atMost(Duration.ofSeconds(5)))
                .isEqualTo(items);
    }
}

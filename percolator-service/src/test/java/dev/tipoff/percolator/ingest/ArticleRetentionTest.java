package dev.tipoff.percolator.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.backlog.Backlog;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArticleRetentionTest {

    private static final Instant NOW = Instant.parse("2026-06-01T00:00:00Z");

    @ParameterizedTest
    @CsvSource({"-1, 2, 30d or more", "0, 2, 30d or more", "29, 2, 30d or more", "40, 40, edit-window"})
    void aRetentionThatWouldLoseAWaitingMatchOrAnEditIsRefused(int days, int editDays, String cause) {
        assertThatThrownBy(() -> ArticleRetention.of(Duration.ofDays(days), Duration.ofDays(editDays)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("tipoff.articles.retention")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"30, 100, 0, 30", "90, 1, 5, 90", "90, 100, 5, 130"})
    void onlyAWindowThatIsLongOverdueHoldsTheExpiryBack(int retention, int endedDaysAgo, int lag, int keptDays) {
        Window window = new Window(Frequency.WEEKLY, NOW.minus(Duration.ofDays(endedDaysAgo)));
        Backlog backlog = new Backlog(
                window.name(), window, List.of(new Backlog.Span(new TopicPartition(window.name(), 0), 0, lag)));

        assertThat(ArticleRetention.of(Duration.ofDays(retention), Duration.ofDays(2))
                        .cutoff(NOW, List.of(backlog)))
                .isEqualTo(NOW.minus(Duration.ofDays(keptDays)));
    }
}

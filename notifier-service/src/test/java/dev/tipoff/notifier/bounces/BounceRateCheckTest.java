package dev.tipoff.notifier.bounces;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.store.history.OutcomeCounts.Count;
import dev.tipoff.store.history.OutcomeCounts.Kind;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BounceRateCheckTest {

    @ParameterizedTest
    @CsvSource({"0, 9, 2, 0", "200, 10, 0, 1", "202, 10, 0, 0", "3000, 0, 3, 1", "3002, 0, 3, 0", "0, 10, 3, 2"})
    void itTakesBothANumberAndARate(int mails, int bounces, int complaints, int problems) {
        assertThat(BounceRateCheck.problemsIn(List.of(
                        new Count(Instant.EPOCH, Kind.IMMEDIATE_MAIL, mails / 2),
                        new Count(Instant.EPOCH, Kind.DIGEST_MAIL, mails / 2),
                        new Count(Instant.EPOCH, Kind.UNTIED_REPORT, 1000),
                        new Count(Instant.EPOCH, Kind.BOUNCE, bounces),
                        new Count(Instant.EPOCH, Kind.COMPLAINT, complaints))))
                .hasSize(problems);
    }
}

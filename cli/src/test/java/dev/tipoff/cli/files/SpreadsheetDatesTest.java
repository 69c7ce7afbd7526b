package dev.tipoff.cli.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Timestamps;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpreadsheetDatesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            31/01/2024                      |     | 2024-01-31T00:00:00Z
            1/31/2024 9:05 PM               |     | 2024-01-31T21:05:00Z
            01.02.2024 09:05:07             |     | 2024-02-01T09:05:07Z
            01/02/2024                      | DMY | 2024-02-01T00:00:00Z
            1/2/24 12:10 am                 | MDY | 2024-01-02T00:10:00Z
            2024/01/31                      |     | 2024-01-31T00:00:00Z
            2024-01-31T10:00:00.5+01:00     |     | 2024-01-31T09:00:00.500Z
            31-Jan-24                       |     | 2024-01-31T00:00:00Z
            September 3rd, 2024             |     | 2024-09-03T00:00:00Z
            Wed, 31 Jan 2024 10:00:00 +0100 |     | 2024-01-31T09:00:00Z
            45322,75                        |     | 2024-01-31T18:00:00Z
            1706659200000                   |     | 2024-01-31T00:00:00Z
            """)
    void readsDatesAsSpreadsheetsWriteThem(String cell, DateOrder order, Instant expected) {
        assertThat(Timestamps.parse("at", new SpreadsheetDates(order).toIso("at", cell)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/02/2024 |     | --date-order dmy
            24-01-31   |     | --date-order dmy
            31/01/2024 | MDY | does not exist with this --date-order
            30.02.2024 |     | does not exist
            """)
    void neverGuesses(String cell, DateOrder order, String message) {
        assertThatThrownBy(() -> new SpreadsheetDates(order).toIso("at", cell))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(cell, message);
    }
}

package dev.tipoff.delivery.links;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {

    private static final String OLD = "the secret of last year";
    private static final String NEW = "the secret of this year";
    private static final List<String> FIELDS = List.of("reader.é", "", "b");

    @Test
    void aTokenOutlivesARotationUntilItsSecretIsRemoved() {
        String token = new Tokens(List.of(OLD)).sign("unsubscribe", FIELDS);
        assertThat(new Tokens(List.of(NEW, OLD)).verify("unsubscribe", token)).contains(FIELDS);
        assertThat(new Tokens(List.of(NEW)).verify("unsubscribe", token)).isEmpty();
    }

    @Test
    void aTokenWithAnyCharacterChangedOrForAnotherPurposeIsRefused() {
        Tokens tokens = new Tokens(List.of(NEW));
        String token = tokens.sign("unsubscribe", FIELDS);
        for (int i = 0; i < token.length(); i++) {
            String altered = token.substring(0, i) + (token.charAt(i) == 'A' ? 'B' : 'A') + token.substring(i + 1);
            assertThat(tokens.verify("unsubscribe", altered)).isEmpty();
            assertThat(tokens.verify("unsubscribe", token.substring(0, i))).isEmpty();
        }
        assertThat(tokens.verify("matches", token)).isEmpty();
    }

    @Test
    void aShortSecretIsRefusedByName() {
        assertThatThrownBy(() -> new Tokens(List.of(NEW, "short"))).hasMessageContaining("tipoff.links.secrets");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 36, 1000})
    void theLinkOfAMailFromAnyNumberOfAlertsFitsAHeaderLineAndCoversThemAll(int count) {
        String subscriberId = "s".repeat(200);
        List<Alert> alerts = IntStream.range(0, count)
                .mapToObj(i -> new Alert(
                        "a" + i,
                        subscriberId,
                        QueryText.of("q"),
                        null,
                        Schedule.hourly(ZoneOffset.UTC),
                        AlertStatus.ACTIVE,
                        null,
                        Instant.EPOCH,
                        null,
                        AlertOptions.DEFAULT))
                .toList();
        Unsubscription what = Unsubscription.of(alerts);

        assertThat(alerts).allMatch(what::covers);
        assertThat(alerts.get(0).with(null, Schedule.of(Frequency.MONTHLY, null, null, null)))
                .matches(Unsubscription.ofAll(subscriberId, what.publication())::covers);
        assertThat(what.covers(new Alert(
                        "other",
                        subscriberId,
                        QueryText.of("q"),
                        null,
                        Schedule.immediate(),
                        AlertStatus.ACTIVE,
                        null,
                        Instant.EPOCH,
                        null,
                        AlertOptions.DEFAULT)))
                .isFalse();
        assertThat(new Tokens(List.of(NEW))
                        .sign(
                                "unsubscribe",
                                Stream.concat(Stream.of(subscriberId), what.marks().stream())
                                        .toList()))
                .hasSizeLessThan(850);
    }
}

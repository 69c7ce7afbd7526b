package dev.tipoff.messaging.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.messaging.topics.RetryTier;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** These are the formats of records that may be queued in an install, so each must stay readable. */
class RecordJsonTest {

    private static final Instant AT = Instant.parse("2026-01-05T09:21:05Z");
    private static final Match MATCH = new Match("s", "a-17", List.of("x", "y"), AT, false, Destination.MAIL);
    private static final String MATCH_JSON = """
            {"type":"match","subscriberId":"s","articleId":"a-17","alertIds":["x","y"],"at":"2026-01-05T09:21:05Z","overflow":false,"destination":"mail"}""";

    @Test
    void aMatchIsTheSameOnEveryTopic() {
        assertThat(new String(RecordJson.write(MATCH), UTF_8)).isEqualTo(MATCH_JSON);
        assertThat(read(MATCH_JSON, DeliveryTask.class)).isEqualTo(MATCH);
        assertThat(read(MATCH_JSON, WindowEntry.class)).isEqualTo(MATCH);
        assertThat(read(MATCH_JSON.replace(",\"destination\":\"mail\"", ""), DeliveryTask.class))
                .isEqualTo(MATCH);
    }

    @Test
    void readsASaturationAndIgnoresFieldsOfALaterVersion() {
        assertThat(read("""
                {"type":"saturation","subscriberId":"s","alertId":"x","from":"2026-01-05T09:21:05Z","until":"2026-01-05T09:21:06Z","new":1}""", WindowEntry.class))
                .isEqualTo(new Saturation("s", "x", AT, AT.plusSeconds(1), Destination.MAIL));
    }

    @Test
    void readsTheRetryOfADigest() {
        DigestPlan plan = new DigestPlan(
                "s",
                "hourly_1592553600000",
                7,
                List.of(new DigestPlan.Item("a-17", List.of("x"), 0)),
                List.of(new DigestPlan.Tally("x", 480, AT, true)),
                Destination.MAIL);
        assertThat(read("""
                {"errand":{"type":"digest","subscriberId":"s","windowName":"hourly_1592553600000","covers":7,
                 "items":[{"articleId":"a-17","alertIds":["x"]}],
                 "alerts":[{"alertId":"x","more":480,"since":"2026-01-05T09:21:05Z","overflow":true}]},
                 "due":"2026-01-05T09:21:05Z","queuedAt":"2026-01-05T09:21:05Z","refusals":2}""", Retry.class)).isEqualTo(new Retry(plan, AT, AT, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{", "[]", "{\"type\":\"match\"}", "{\"type\":\"other\"}"})
    void anythingElseIsBadInput(String json) {
        assertThatThrownBy(() -> read(json, DeliveryTask.class)).isInstanceOf(BadInput.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 19, 30, 299, 3600})
    void aRetryIsDueOnTimeAfterAFewDozenRests(int seconds) {
        Instant due = AT.plusSeconds(seconds);
        Instant now = AT;
        int rests = 0;
        for (; now.isBefore(due); rests++) {
            now = now.plus(RetryTier.forWait(Duration.between(now, due)).rest(new Retry(MATCH, due, now, 0), now));
        }
        assertThat(now).isEqualTo(due);
        assertThat(rests).isLessThan(36);
    }

    private static <T> T read(String json, Class<T> type) {
        return RecordJson.read(json.getBytes(UTF_8), type);
    }
}

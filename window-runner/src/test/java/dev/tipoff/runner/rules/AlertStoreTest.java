package dev.tipoff.runner.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.search.client.Stored;
import dev.tipoff.search.client.WriteResult;
import dev.tipoff.store.alerts.AlertChange;
import dev.tipoff.store.alerts.AlertStore;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AlertStoreTest extends InProcessInstall {

    @Inject
    AlertStore store;

    @Inject
    AlertIndex index;

    @Test
    void anAlertComesBackAsItWasWrittenAndCanBeChangedFromThere() {
        Stream.of(
                        null,
                        new Consent(null, null),
                        Consent.AWAITED,
                        new Consent(Instant.parse("2026-01-05T09:00:00.123456Z"), "ein Formular, 天気"))
                .forEach(consent -> {
                    Alert alert = new Alert(
                            "whole-" + consent,
                            "whole",
                            new QueryText("\"it's\" -x", "de-AT", GrammarVersion.V1),
                            "Näme",
                            Schedule.fromCode("d:450:135:Europe/Vienna"),
                            AlertStatus.PAUSED,
                            consent,
                            clock.instant(),
                            WebhookUrl.parse("https://example.org/hook?a=ü"),
                            AlertOptions.DEFAULT);
                    write(null, alert);

                    assertThat(done(store.get(alert.id()))).contains(alert);
                    assertThat(write(alert, alert.withStatus(AlertStatus.ACTIVE)))
                            .isInstanceOf(WriteResult.Done.class);
                });
    }

    @Test
    void aWriteThatDidNotSeeAnUnsubscriptionDoesNotUndoIt() {
        Alert read = alert("stale", "stale", "tide");
        write(null, read);
        done(alerts.unsubscribe("stale", any -> true, "in a test"));

        assertThat(List.of(write(read, alert("stale", "stale", "flood")), write(null, read), write(read, null)))
                .hasOnlyElementsOfType(WriteResult.Conflict.class);
        done(store.migrate(List.of(read)));

        assertStored("stale", read.withStatus(AlertStatus.UNSUBSCRIBED));
    }

    @Test
    void anAlertThatPassesToAnotherSubscriberIsOnlyTheirs() {
        Alert before = alert("passed", "giver", "tide");
        Alert after = alert("passed", "taker", "tide");
        write(null, before);
        write(before, after);

        assertThat(done(store.ofSubscriber("giver"))).isEmpty();
        assertThat(done(store.ofSubscriber("taker"))).containsExactly(after);
    }

    @Test
    void anAlertWhoseQueryTheIndexRefusesStaysAsItWas() {
        Alert good = alert("refused", "refused", "tide");
        write(null, good);

        assertThat(List.of(
                        write(good, alert("refused", "refused", "(tide")),
                        write(null, alert("refused-new", "refused", "(tide"))))
                .hasOnlyElementsOfType(WriteResult.Failed.class);

        assertStored("refused", good);
        assertThat(done(store.ofSubscriber("refused"))).containsExactly(good);
    }

    @Test
    void afterWritersHaveRacedTheIndexHoldsWhatCassandraDoes() {
        Random random = new Random(12);
        write(null, alert("raced", "raced", "tide"));
        for (int round = 0; round < 5; round++) {
            List<Alert> wanted = random.ints(6, 0, 1000)
                    .mapToObj(n -> alert("raced", "raced", "tide" + n))
                    .toList();

            done(Each.run(
                    wanted,
                    wanted.size(),
                    alert -> RetryPolicy.times(20, new Backoff(Duration.ofMillis(5), Duration.ofMillis(50)))
                            .waitingOut(outage -> true)
                            .repeatWhile(
                                    results -> !results.get(0).orThrow(),
                                    () -> store.get("raced")
                                            .chain(read -> alerts.write(
                                                    List.of(new AlertChange(read.orElseThrow(), alert)), "in a test")))
                            .replaceWithVoid()));

            Alert last = done(store.get("raced")).orElseThrow();
            assertThat(wanted).contains(last);
            assertStored("raced", last);
        }
    }

    private void assertStored(String id, Alert expected) {
        assertThat(done(store.get(id))).contains(expected);
        assertThat(done(index.get(id)).map(Stored::value)).contains(expected);
    }

    private WriteResult write(Alert before, Alert after) {
        return done(alerts.write(List.of(new AlertChange(before, after)), "in a test"))
                .get(0);
    }

    private static Alert alert(String id, String subscriberId, String query) {
        return new Alert(
                id,
                subscriberId,
                QueryText.of(query),
                null,
                Schedule.immediate(),
                AlertStatus.ACTIVE,
                null,
                Instant.EPOCH,
                null,
                AlertOptions.DEFAULT);
    }
}

package dev.tipoff.runner.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.SweepCheck;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.recovery.TopicsCheck;
import dev.tipoff.messaging.state.InstallState;
import dev.tipoff.messaging.state.SweepLog;
import dev.tipoff.messaging.state.TopicRegistry;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.runner.drain.Drain;
import dev.tipoff.runner.drain.Shard;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** Each test has a window of its own, which is still open at the time that the other tests run at. */
@QuarkusTest
class WindowRecoveryTest extends InProcessInstall {

    @Inject
    KafkaCluster kafka;

    @Inject
    Topics topics;

    @Inject
    WindowTopics windows;

    @Inject
    TopicRegistry registry;

    @Inject
    InstallState state;

    @Inject
    Drain drain;

    @Inject
    TopicsCheck topicsCheck;

    @Inject
    SweepCheck sweepCheck;

    @Inject
    SweepLog sweeps;

    @Test
    void aClockSteppedBackIntoADrainedAndRemovedWindowLosesNoMatch() {
        Window window = subscribeWeekly("stepped", "weir", 3);
        match(window, "stepped", "weir", "weir-1", "weir-2");
        drainAfterItsEnd(window);
        done(windows.delete(backlog(window)).chain(windows::forgetRemoved));

        clock.reset();
        match(window, "stepped", "weir", "weir-3", "weir-4");
        drainAfterItsEnd(window);
        drainAfterItsEnd(new Window(Frequency.WEEKLY, window.end().plus(Duration.ofDays(7))));

        assertThat(mailsTo("stepped")).hasSize(2);
        assertThat(mailsTo("stepped").get(1).text())
                .contains("weir-3", "weir-4")
                .doesNotContain("weir-1");
    }

    @Test
    void anEndedWindowThatIsDeletedBeforeItsDrainIsRestoredWhateverALateCommitOfTheOldTopicSays() {
        Window window = subscribeWeekly("ended", "sluice", 4);
        match(window, "ended", "sluice", "sluice-1");
        Backlog.Span old = backlog(window).partitions().get(0);
        passEndOf(window);

        delete(window);
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .ignoreExceptions()
                .until(() -> !backlog(window).topicId().equals(old.topicId())
                        && !done(windows.readyToSweep(List.of(backlog(window)))).isEmpty());
        done(windows.commit(old));
        drainAfterItsEnd(window);

        assertThat(mailsTo("ended"))
                .singleElement()
                .satisfies(mail -> assertThat(mail.text()).contains("sluice-1"));
    }

    @Test
    void aDrainedWindowHasNoLagOnceItsOffsetsHaveExpiredAndIsNoLossWhenItIsDeletedByHand() {
        Window window = subscribeWeekly("kept", "dyke", 5);
        match(window, "kept", "dyke", "dyke-1", "dyke-2");
        drainAfterItsEnd(window);
        TopicPartition partition = new TopicPartition(topics.of(window), 0);

        done(kafka.ask(admin -> admin.deleteConsumerGroupOffsets(topics.drainGroup(), Set.of(partition))
                .all()));

        assertThat(backlog(window).lag()).isZero();
        delete(window);
        assertThat(done(registry.read()).needsRestore(topics.of(window), null)).isFalse();
    }

    @Test
    void anEarlierReleasesWindowThatIsOlderThanTheLedgerAndHasNoOffsetsIsLeftToTheOperator() {
        Window window = new Window(Frequency.WEEKLY, clock.instant().minus(Duration.ofDays(40)));
        String topic = topics.of(window);
        done(kafka.ask(admin ->
                admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all()));
        try (var producer = kafka.producer()) {
            assertThat(producer.send(new ProducerRecord<>(topic, "reader", "{}".getBytes(UTF_8))))
                    .succeedsWithin(Duration.ofMinutes(1));
        }

        assertThat(done(windows.readyToSweep(List.of(backlog(window))))).isEmpty();
        assertThat(done(topicsCheck.problems())).anyMatch(problem -> problem.contains(topic));

        delete(window);
        await().pollInSameThread()
                .untilAsserted(
                        () -> assertThat(done(topicsCheck.problems())).noneMatch(problem -> problem.contains(topic)));
    }

    @Test
    void aMissingSweepIsReportedLateOnANewInstallAndThenByTheScheduleThatSweepsHaveKept() {
        done(state.remove("sweep.last").chain(() -> state.remove("sweep.awaited")));
        assertThat(sweepProblemsAfter(0)).isEmpty();
        assertThat(sweepProblemsAfter(10)).isEmpty();
        assertThat(sweepProblemsAfter(10)).singleElement().asString().contains("No sweep", "CronJob");

        done(sweeps.record(Duration.ofMinutes(1)));
        assertThat(sweepProblemsAfter(4)).isEmpty();
        assertThat(sweepProblemsAfter(11)).hasSize(1);

        done(sweeps.record(Duration.ofMinutes(1)));
        assertThat(sweepProblemsAfter(16)).as("under a CronJob of 15 minutes").isEmpty();
        assertThat(sweepProblemsAfter(20)).hasSize(1);
    }

    private List<String> sweepProblemsAfter(int minutes) {
        clock.advance(Duration.ofMinutes(minutes));
        return done(sweepCheck.problems());
    }

    private Window subscribeWeekly(String reader, String word, int daysAhead) {
        Schedule weekly = Schedule.of(
                Frequency.WEEKLY,
                ZoneOffset.UTC,
                LocalTime.of(3, 45),
                Set.of(clock.instant()
                        .atZone(ZoneOffset.UTC)
                        .plusDays(daysAhead)
                        .getDayOfWeek()));
        subscribe(reader, word, weekly);
        return weekly.windowAt(clock.instant());
    }

    private void match(Window window, String reader, String word, String... articleIds) {
        done(Each.run(
                List.of(articleIds),
                1,
                id -> index(id, "News of " + id, word)
                        .chain(() -> matchPublisher.toWindow(
                                window,
                                new Match(
                                        reader,
                                        id,
                                        List.of(reader + "-" + word),
                                        clock.instant(),
                                        false,
                                        Destination.MAIL)))));
    }

    private void passEndOf(Window window) {
        clock.advance(Duration.between(clock.instant(), window.end().plusSeconds(60)));
    }

    private void drainAfterItsEnd(Window window) {
        passEndOf(window);
        assertThat(drain.run(topics.of(window), Shard.WHOLE).code()).isZero();
    }

    private Backlog backlog(Window window) {
        return done(windows.backlogs(window::equals)).get(0);
    }

    private void delete(Window window) {
        done(kafka.ask(admin -> admin.deleteTopics(List.of(topics.of(window))).all()));
    }
}

package dev.tipoff.runner.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.core.article.Retraction;
import dev.tipoff.messaging.backlog.Offsets;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.state.InstallState;
import dev.tipoff.messaging.state.OffsetCheckpoints;
import dev.tipoff.messaging.state.TopicRegistry;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.runner.InProcessInstall;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

@QuarkusTest
class InstallStateTest extends InProcessInstall {

    @Inject
    InstallState state;

    @Inject
    KafkaCluster kafka;

    @Inject
    TopicRegistry registry;

    @Inject
    OffsetCheckpoints checkpoints;

    @Inject
    KafkaPublisher publisher;

    @Inject
    Offsets offsets;

    @Inject
    Topics topics;

    @Test
    void aNewsTopicThatAnEarlierReleaseCreatedHasNoArchiveAndSoNeedsNoOperatorWhenItHasNoOffsets() {
        done(publisher.publish(Retraction.of("unread")).chain(() -> state.remove("offsets." + topics.newsGroup())));

        done(topicSchema.install());

        assertThat(done(checkpoints.unknownStart())).isEmpty();
        assertThat(done(offsets.committed(topics.newsGroup())))
                .as("it is read from its start")
                .isEmpty();
    }

    @Test
    void aReadHasEveryEarlierWriteAndARunningServiceWritesBackWhatADeletedTopicHeld() {
        done(state.put("kept", "1").chain(() -> state.put("removed", "2")));
        assertThat(done(state.all())).containsEntry("kept", "1").containsEntry("removed", "2");
        done(state.put("kept", "é").chain(() -> state.remove("removed")));
        assertThat(done(state.all())).containsEntry("kept", "é").doesNotContainKey("removed");

        Map<String, Uuid> before = done(kafka.topicIds().call(registry::registerAll));
        done(kafka.ask(
                admin -> admin.deleteTopics(List.of(topics.installState())).all()));

        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .ignoreExceptions()
                .untilAsserted(() -> {
                    assertThat(done(kafka.topicIds()).get(topics.installState()))
                            .isNotNull()
                            .isNotEqualTo(before.get(topics.installState()));
                    assertThat(done(state.all())).containsEntry("kept", "é").doesNotContainKey("removed");
                });
        done(state.put("new", "3"));
        assertThat(done(state.all())).containsEntry("new", "3");
    }
}

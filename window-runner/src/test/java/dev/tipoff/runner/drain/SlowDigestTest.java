package dev.tipoff.runner.drain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.runner.Exit;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.runner.RunnerServers;
import dev.tipoff.servers.inbox.Reply;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SlowDigestTest extends InProcessInstall {

    private record Settings(Duration patience, int inFlight, int recordsPerPass) implements DrainSettings {}

    @Inject
    Topics topics;

    @Inject
    WindowTopics windowTopics;

    @Inject
    Prefix prefix;

    @Inject
    Instance<PartitionDrain> partitions;

    @Test
    void aDigestThatTakesLongerThanTheDrainsPatienceIsFinishedWhileEveryServerAnswers() {
        Duration patience = Duration.ofSeconds(2);
        Window window = ended(Frequency.WEEKLY, 5);
        subscribe("slow", "glacier");
        done(index("glacier-1", "Glacier retreats", "")
                .chain(() -> queue(window, "slow", "glacier-1", "slow-glacier")));
        RunnerServers.inbox.onData(
                mail -> done(Pause.of(patience.multipliedBy(2)).replaceWith(Reply.accept())));
        Drain drain = new Drain(topics, windowTopics, prefix, clock, partitions, new Settings(patience, 1, 50));

        Exit exit = drain.run(topics.of(window), Shard.WHOLE);

        assertThat(exit.code()).as(exit.message()).isZero();
        assertThat(mailsTo("slow")).hasSize(1);
    }
}

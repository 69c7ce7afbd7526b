package dev.tipoff.notifier.consume;

import dev.tipoff.core.flow.KeyedQueue;
import dev.tipoff.delivery.immediate.ImmediateSettings;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.notifier.signup.SignUpMailer;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Message;

/** Works off the queues of mail. One subscriber's immediate mails go one after another. */
@Singleton
public class MailConsumers {

    private final TaskConsumer.Queues queues;
    private final TaskConsumer tasks;
    private final SignUpMailer signUps;
    private final int inFlight;
    private final KeyedQueue subscribers = new KeyedQueue();

    MailConsumers(
            @Channel("immediate") Multi<Message<byte[]>> immediate,
            @Channel("immediate-bulk") Multi<Message<byte[]>> bulk,
            @Channel("retry-short") Multi<Message<byte[]>> shortRetries,
            @Channel("retry-medium") Multi<Message<byte[]>> mediumRetries,
            @Channel("retry-long") Multi<Message<byte[]>> longRetries,
            TaskConsumer tasks,
            SignUpMailer signUps,
            ImmediateSettings settings) {
        this.queues = new TaskConsumer.Queues(immediate, bulk, shortRetries, mediumRetries, longRetries);
        this.tasks = tasks;
        this.signUps = signUps;
        this.inFlight = settings.inFlight();
    }

    public void start() {
        tasks.start("immediate", "retry", queues, inFlight, this::run);
        signUps.start();
    }

    private Uni<Void> run(DeliveryTask task, int refusals) {
        return task instanceof Match
                ? subscribers.run(task.subscriberId(), () -> tasks.deliver(task, refusals))
                : tasks.deliver(task, refusals);
    }
}

package dev.tipoff.messaging.consume;

import dev.tipoff.core.flow.AbandonedOnShutdown;
import dev.tipoff.core.flow.InFlightWork;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.messaging.publish.KafkaPublisher;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.jboss.logging.Logger;

/**
 * Runs the records of a channel through a handler, a bounded number at a time. A record is acknowledged only once it
 * has been handled or set aside as a dead letter, and the connector commits no offset past one that is not.
 */
@Singleton
public class RecordConsumer {

    /** Handles one record. It is expected to wait out outages, so a failure makes the record a dead letter. */
    public interface Handler {
        Uni<Void> handle(ConsumerRecord<String, byte[]> record);
    }

    private static final Logger LOG = Logger.getLogger(RecordConsumer.class);

    private final KafkaPublisher publisher;
    private final MeterRegistry metrics;
    private final InFlightWork work = new InFlightWork();

    RecordConsumer(KafkaPublisher publisher, MeterRegistry metrics) {
        this.publisher = publisher;
        this.metrics = metrics;
    }

    public void start(String channel, Multi<Message<byte[]>> records, int inFlight, Handler handler) {
        start(channel, records, inFlight, record -> Duration.ZERO, handler);
    }

    /** @param rest how long a record waits before it is handled. A shutdown does not wait for one that rests */
    public void start(
            String channel,
            Multi<Message<byte[]>> records,
            int inFlight,
            Function<ConsumerRecord<String, byte[]>, Duration> rest,
            Handler handler) {
        Counter deadLetters = metrics.counter("tipoff.dead.letters", "channel", channel);
        records.onItem()
                .transformToUni(message -> {
                    ConsumerRecord<String, byte[]> record = recordOf(message);
                    return Pause.of(rest.apply(record)).chain(() -> take(message, record, handler, deadLetters));
                })
                .merge(inFlight)
                .subscribe()
                .with(done -> {}, failure -> {
                    if (!work.isStopping()) {
                        LOG.fatalf(failure, "The channel %s broke. Exiting, so that it is started anew.", channel);
                        Quarkus.asyncExit(1);
                    }
                });
    }

    private Uni<Void> take(
            Message<byte[]> message, ConsumerRecord<String, byte[]> record, Handler handler, Counter deadLetters) {
        return work.run(() -> Uni.createFrom()
                .<Void>deferred(() -> handler.handle(record))
                // What fails during a shutdown may have failed because of it. It is read again after the restart.
                .onFailure(failure -> !work.isStopping() && !(failure instanceof AbandonedOnShutdown))
                .recoverWithUni(failure -> RetryPolicy.STANDARD
                        .with(() -> publisher.deadLetter(record, failure))
                        .invoke(() -> deadLetters.increment()))
                .chain(() -> Uni.createFrom().completionStage(message.ack()))
                .onFailure(failure -> work.isStopping())
                .recoverWithNull());
    }

    @SuppressWarnings("unchecked") // The deserializers are set for all channels in microprofile-config.properties.
    private static ConsumerRecord<String, byte[]> recordOf(Message<byte[]> message) {
        return message.getMetadata(IncomingKafkaRecordMetadata.class)
                .orElseThrow()
                .getRecord();
    }

    void finish(@Observes ShutdownEvent event) {
        work.finish();
    }
}

package dev.tipoff.messaging.consume;

import dev.tipoff.core.flow.AbandonedOnShutdown;
import dev.tipoff.core.flow.InFlightWork;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.DeliveryRecord;
import dev.tipoff.messaging.records.RecordJson;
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
import java.util.function.Supplier;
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
        // So that the series is there before its first dead letter.
        deadLetters(channel);
        records.onItem()
                .transformToUni(message -> {
                    ConsumerRecord<String, byte[]> record = recordOf(message);
                    return Pause.of(rest.apply(record)).chain(() -> take(channel, message, record, handler));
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

    /** Handles one part of a record, and sets only that aside if it fails. A shutdown starts no further part. */
    public Uni<Void> handlePart(
            String channel, ConsumerRecord<String, byte[]> record, DeliveryRecord part, Supplier<Uni<Void>> step) {
        return work.isStopping()
                ? Uni.createFrom().failure(new AbandonedOnShutdown())
                : orDeadLetter(
                        channel,
                        () -> new ConsumerRecord<>(
                                record.topic(),
                                record.partition(),
                                record.offset(),
                                record.timestamp(),
                                record.timestampType(),
                                ConsumerRecord.NULL_SIZE,
                                ConsumerRecord.NULL_SIZE,
                                part.subscriberId(),
                                RecordJson.write((Record) part),
                                record.headers(),
                                record.leaderEpoch()),
                        step);
    }

    private Uni<Void> orDeadLetter(
            String channel, Supplier<ConsumerRecord<String, byte[]>> letter, Supplier<Uni<Void>> step) {
        return Uni.createFrom()
                .<Void>deferred(step::get)
                // What fails during a shutdown may have failed because of it. It is read again after the restart.
                .onFailure(failure -> !work.isStopping() && !(failure instanceof AbandonedOnShutdown))
                .recoverWithUni(failure -> RetryPolicy.STANDARD
                        .with(() -> publisher.deadLetter(letter.get(), failure))
                        .invoke(() -> deadLetters(channel).increment()));
    }

    private Counter deadLetters(String channel) {
        return metrics.counter("tipoff.dead.letters", "channel", channel);
    }

    private Uni<Void> take(
            String channel, Message<byte[]> message, ConsumerRecord<String, byte[]> record, Handler handler) {
        return work.run(() -> orDeadLetter(channel, () -> record, () -> handler.handle(record))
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

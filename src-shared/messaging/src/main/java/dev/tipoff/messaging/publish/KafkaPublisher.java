package dev.tipoff.messaging.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.messaging.records.DeliveryRecord;
import dev.tipoff.messaging.records.DeliveryTask;
import dev.tipoff.messaging.records.NotifiedEvent;
import dev.tipoff.messaging.records.PendingMatchesEvent;
import dev.tipoff.messaging.records.ReadEvent;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.ReplayHeaders;
import dev.tipoff.messaging.records.RetractionEvent;
import dev.tipoff.messaging.records.Retry;
import dev.tipoff.messaging.records.SignUpRequest;
import dev.tipoff.messaging.topics.DeliveryQueue;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.RetryTier;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.text.OneLine;
import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.MutinyEmitter;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata;
import io.smallrye.reactive.messaging.kafka.api.OutgoingKafkaRecordMetadata.OutgoingKafkaRecordMetadataBuilder;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Writes to Kafka through the emitter, with {@link MatchPublisher} for matches. A write completes when all in-sync replicas have it. */
@Singleton
public class KafkaPublisher {

    private static final Logger LOG = Logger.getLogger(KafkaPublisher.class);
    private static final Duration CALLER_TIMEOUT = Duration.ofSeconds(20);

    private final MutinyEmitter<byte[]> emitter;
    private final Topics topics;
    private final KafkaCluster kafka;
    private final Clock clock;

    KafkaPublisher(
            @Channel("outbox") @OnOverflow(value = OnOverflow.Strategy.BUFFER, bufferSize = 32_768)
                    MutinyEmitter<byte[]> emitter,
            Topics topics,
            KafkaCluster kafka,
            Clock clock) {
        this.emitter = emitter;
        this.topics = topics;
        this.kafka = kafka;
        this.clock = clock;
    }

    /** Its timestamp is the system's, whatever {@code tipoff.clock.offset} says, so it is in order with other producers'. */
    public Uni<Void> publish(NewsItem item) {
        return send(to(topics.news(), item.id()), ArticleJson.write(item));
    }

    Uni<Void> send(String topic, DeliveryRecord record) {
        return send(to(topic, record.subscriberId()), RecordJson.write((Record) record));
    }

    /** A first try and a retry queue apart, so that no new request waits behind one that the relay has refused. */
    public Uni<Void> signUp(SignUpRequest request) {
        return send(
                to(request.tries() == 0 ? topics.signUps() : topics.signUpRetries(), null), RecordJson.write(request));
    }

    public Uni<Void> retry(DeliveryTask task, Instant due, int refusals) {
        Instant now = clock.instant();
        RetryTier tier = RetryTier.forWait(Duration.between(now, due));
        return send(
                to(topics.retry(DeliveryQueue.of(task), tier), task.subscriberId()),
                RecordJson.write(new Retry(task, due, now, refusals)));
    }

    public Uni<Void> seen(NotifiedEvent notified) {
        return send(to(topics.seen(), notified.subscriberId()), RecordJson.write(notified));
    }

    Uni<Void> seen(PendingMatchesEvent waiting) {
        return send(to(topics.seen(), waiting.subscriberId()), RecordJson.write(waiting));
    }

    public Uni<Void> seen(ReadEvent read) {
        return send(to(topics.seen(), read.subscriberId()), RecordJson.write(read));
    }

    public Uni<Void> seen(RetractionEvent standing) {
        return send(to(topics.seen(), standing.articleId()), RecordJson.write(standing));
    }

    /** For writes that a caller is waiting for, who is better told of an outage than kept waiting. */
    public Uni<Void> promptly(Uni<Void> writes) {
        return writes.ifNoItem()
                .after(CALLER_TIMEOUT)
                .failWith(() -> Outage.of(kafka.name(), "no answer within " + CALLER_TIMEOUT.toSeconds() + " s"));
    }

    /** Sets aside a task whose retries are used up, as a record that can be written to {@code retry} unchanged. */
    public Uni<Void> giveUp(DeliveryTask task, String cause) {
        Instant now = clock.instant();
        return send(
                to(topics.deliveryDeadLetter(), task.subscriberId())
                        .withHeaders(headers(cause, topics.retry(DeliveryQueue.of(task), RetryTier.SHORT))),
                RecordJson.write(new Retry(task, now, now, 0)));
    }

    /** Sets aside a record that cannot be handled, with its cause and its place in the headers. */
    public Uni<Void> deadLetter(ConsumerRecord<String, byte[]> record, Throwable failure) {
        String cause = failure instanceof BadInput ? String.valueOf(failure.getMessage()) : failure.toString();
        String topic = record.topic().equals(topics.news())
                ? topics.newsDeadLetter()
                : record.topic().equals(topics.seen()) ? topics.seenDeadLetter() : topics.deliveryDeadLetter();
        RecordHeaders headers = headers(cause, record.topic());
        NewsRecordId original = ReplayHeaders.idOf(record);
        headers.add(
                "dead-letter-partition", Integer.toString(original.partition()).getBytes(UTF_8));
        headers.add("dead-letter-offset", Long.toString(original.offset()).getBytes(UTF_8));
        headers.add(
                "dead-letter-timestamp",
                Long.toString(original.time().toEpochMilli()).getBytes(UTF_8));
        if (record.value() == null) {
            headers.add("dead-letter-value", "null".getBytes(UTF_8));
        }
        LOG.warnf(
                failure instanceof BadInput ? null : failure,
                "%s-%d@%d goes to %s: %s",
                record.topic(),
                record.partition(),
                record.offset(),
                topic,
                OneLine.of(cause, 300));
        return send(to(topic, record.key()).withHeaders(headers), requireNonNullElse(record.value(), new byte[0]))
                // The headers still say where the original is.
                .onFailure(OverLimit.class)
                .recoverWithUni(() -> send(to(topic, null).withHeaders(withoutValue(headers)), new byte[0]));
    }

    /** Writes a dead letter to the topic that it came from. No value makes a tombstone. */
    public Uni<Void> replay(String topic, @Nullable String key, byte @Nullable [] value, NewsRecordId original) {
        return send(to(topic, key).withHeaders(ReplayHeaders.headers(original)), value);
    }

    private static RecordHeaders withoutValue(RecordHeaders sent) {
        RecordHeaders headers = new RecordHeaders(sent.toArray());
        headers.add("dead-letter-value", "too-large".getBytes(UTF_8));
        return headers;
    }

    private static RecordHeaders headers(String cause, String topic) {
        RecordHeaders headers = new RecordHeaders();
        headers.add("dead-letter-reason", OneLine.of(cause, 1000).getBytes(UTF_8));
        headers.add("dead-letter-topic", topic.getBytes(UTF_8));
        return headers;
    }

    private static OutgoingKafkaRecordMetadataBuilder<String> to(String topic, @Nullable String key) {
        return OutgoingKafkaRecordMetadata.<String>builder().withTopic(topic).withKey(key);
    }

    private Uni<Void> send(OutgoingKafkaRecordMetadataBuilder<String> address, byte @Nullable [] value) {
        return emitter.sendMessage(Message.of(value).addMetadata(address.build()))
                .onFailure()
                .transform(this::explain);
    }

    RuntimeException explain(Throwable failure) {
        return failure instanceof RecordTooLargeException
                ? new OverLimit("The record is larger than Kafka accepts: " + failure.getMessage())
                : Outage.of(kafka.name(), failure.toString());
    }
}

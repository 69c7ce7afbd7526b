package dev.tipoff.notifier.deadletters;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.Offsets;
import dev.tipoff.messaging.records.RecordTimes;
import dev.tipoff.messaging.topics.KafkaCluster;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.store.deadletters.SettledOffsets;
import dev.tipoff.store.subscribers.Subscribers;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The letters that wait in the dead-letter topics. */
@Singleton
public class DeadLetters {
    /**
     * A letter without its record, which may hold a restricted body.
     *
     * @param at on this install's clock
     */
    @TemplateData
    public record Notice(String id, Instant at, String cause, About about) {}

    /** Whom and what a letter is about, as far as its record says. */
    @TemplateData
    public record About(
            @Nullable String subscriberId, @Nullable String email, List<String> articleIds) {

        /** Such as "reader@example.org, a-17 and 3 more", or nothing. */
        public String line() {
            String reader = email != null ? email : subscriberId;
            return Stream.concat(Stream.ofNullable(reader), articleIds.stream().limit(1))
                            .map(name -> OneLine.of(name, 120))
                            .collect(Collectors.joining(", "))
                    + (articleIds.size() > 1 ? " and " + (articleIds.size() - 1) + " more" : "");
        }
    }

    /** @param newest newest first */
    @TemplateData
    public record Summary(String topic, long waiting, List<Notice> newest) {}

    private static final int BATCH = 500;

    private final KafkaCluster kafka;
    private final Topics topics;
    private final Offsets offsets;
    private final SettledOffsets settledOffsets;
    private final DeadLetterReader reader;
    private final Resender resender;
    private final RecordTimes times;
    private final Subscribers subscribers;

    DeadLetters(
            KafkaCluster kafka,
            Topics topics,
            Offsets offsets,
            SettledOffsets settledOffsets,
            DeadLetterReader reader,
            Resender resender,
            RecordTimes times,
            Subscribers subscribers) {
        this.kafka = kafka;
        this.topics = topics;
        this.offsets = offsets;
        this.settledOffsets = settledOffsets;
        this.reader = reader;
        this.resender = resender;
        this.times = times;
        this.subscribers = subscribers;
    }

    public List<String> topics() {
        return List.of(topics.newsDeadLetter(), topics.deliveryDeadLetter(), topics.seenDeadLetter());
    }

    public Uni<Long> count(String topic) {
        return waiting(topic).map(PendingOffsets::count);
    }

    public Uni<List<Summary>> summaries(int listed) {
        return Each.map(
                topics(),
                3,
                topic -> waiting(topic)
                        .chain(all -> reader.read(all.last(listed), listed)
                                .chain(this::notices)
                                .map(notices -> new Summary(topic, all.count(), notices))));
    }

    public Uni<About> about(DeadLetter letter) {
        RecordSubject subject = letter.record().topic().equals(topics.newsDeadLetter())
                ? RecordSubject.ofArticle(letter.record())
                : RecordSubject.ofSubscriber(letter.record());
        String subscriberId = subject.subscriberId();
        if (subscriberId == null || subject.email() != null) {
            return Uni.createFrom().item(new About(subscriberId, subject.email(), subject.articleIds()));
        }
        return subscribers
                .address(subscriberId)
                .map(address ->
                        new About(subscriberId, address.map(EmailAddress::value).orElse(null), subject.articleIds()));
    }

    public Uni<PendingOffsets> waiting(String topic) {
        return kafka.ask(admin -> admin.describeTopics(List.of(topic)).allTopicNames())
                .chain(found -> {
                    String id = requireNonNull(found.get(topic)).topicId().toString();
                    return Uni.combine()
                            .all()
                            .unis(offsets.held(found.values()), settledOffsets.of(topic, id))
                            .with((held, settled) -> PendingOffsets.of(id, held, settled));
                });
    }

    public Uni<Long> dismiss(PendingOffsets letters) {
        return settledOffsets.add(letters.topicId(), letters.spans()).replaceWith(letters.count());
    }

    /** One that fails again comes back as a new letter, past those that are replayed here. */
    public Uni<Replayed> replay(PendingOffsets letters) {
        AtomicReference<PendingOffsets> left = new AtomicReference<>(letters);
        return kafka.ask(admin -> admin.listTopics().names())
                .chain(existing -> Uni.createFrom()
                        .deferred(() -> reader.read(requireNonNull(left.get()), BATCH))
                        .repeat()
                        .until(List::isEmpty)
                        .invoke(batch -> left.set(
                                letters.from(batch.get(batch.size() - 1).place().next())))
                        .onItem()
                        .transformToUniAndConcatenate(batch -> replay(letters.topicId(), batch, existing))
                        .collect()
                        .with(Collectors.reducing(Replayed.NOTHING, Replayed::plus)));
    }

    private Uni<List<Notice>> notices(List<DeadLetter> letters) {
        return Each.map(
                letters.stream()
                        .sorted(Comparator.comparingLong(
                                        (DeadLetter letter) -> letter.record().offset())
                                .reversed())
                        .toList(),
                16,
                letter -> about(letter)
                        .map(about -> new Notice(
                                letter.place().id(),
                                times.of(letter.record()),
                                OneLine.of(letter.cause(), 300),
                                about)));
    }

    private Uni<Replayed> replay(String topicId, List<DeadLetter> batch, Set<String> existing) {
        Map<String, Replayed.Refused> refused = Collections.synchronizedMap(new LinkedHashMap<>());
        return Each.run(
                        batch,
                        64,
                        letter -> Uni.createFrom()
                                .deferred(() -> resender.resend(letter, existing))
                                .onFailure(BadInput.class)
                                .recoverWithItem(why -> {
                                    String id = letter.place().id();
                                    refused.put(id, new Replayed.Refused(id, String.valueOf(why.getMessage())));
                                    return null;
                                }))
                .chain(() -> settledOffsets.add(
                        topicId,
                        spans(batch.stream()
                                .filter(letter ->
                                        !refused.containsKey(letter.place().id()))
                                .toList())))
                .map(done ->
                        new Replayed(batch.size() - refused.size(), refused.size(), List.copyOf(refused.values())));
    }

    private static List<Backlog.Span> spans(List<DeadLetter> letters) {
        Deque<Backlog.Span> spans = new ArrayDeque<>();
        for (DeadLetter letter : letters) {
            TopicPartition partition =
                    new TopicPartition(letter.record().topic(), letter.record().partition());
            long offset = letter.record().offset();
            Backlog.Span last = spans.peekLast();
            boolean adjoins = last != null && last.partition().equals(partition) && last.to() == offset;
            long from = adjoins ? spans.removeLast().from() : offset;
            spans.add(new Backlog.Span(partition, from, offset + 1));
        }
        return List.copyOf(spans);
    }
}

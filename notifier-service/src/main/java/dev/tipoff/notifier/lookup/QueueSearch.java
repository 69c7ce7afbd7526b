package dev.tipoff.notifier.lookup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.messaging.backlog.Backlog.Span;
import dev.tipoff.messaging.backlog.Offsets;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.records.DeliveryRecord;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.MatchBatch;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.RecordTimes;
import dev.tipoff.messaging.records.Retry;
import dev.tipoff.messaging.records.WindowEntry;
import dev.tipoff.messaging.topics.DeliveryQueue;
import dev.tipoff.messaging.topics.RetryTier;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.notifier.deadletters.DeadLetter;
import dev.tipoff.notifier.deadletters.DeadLetters;
import dev.tipoff.notifier.deadletters.RecordSubject;
import dev.tipoff.notifier.lookup.RecordScan.Scanned;
import dev.tipoff.notifier.metrics.ConsumedTopics;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Finds what Kafka still holds of some subscribers and an article. The records themselves are read, since an alert as it
 * is now does not say whether it matched then, or in which window.
 */
@Singleton
class QueueSearch {

    /**
     * @param unread the records of {@code news} that the percolator has not finished
     * @param letter the article's latest dead letter that waits
     * @param queued whether the article was seen among the unread records, which are searched only if asked for
     */
    record News(List<Span> unread, Optional<DeadLetter> letter, boolean queued, boolean complete) {}

    private final Topics topics;
    private final Offsets offsets;
    private final WindowTopics windows;
    private final DeadLetters letters;
    private final RecordScan scan;
    private final RecordTimes times;
    private final List<ConsumedTopics.Subscription> queues;

    QueueSearch(
            Topics topics,
            Offsets offsets,
            WindowTopics windows,
            DeadLetters letters,
            RecordScan scan,
            RecordTimes times,
            ConsumedTopics consumed) {
        this.topics = topics;
        this.offsets = offsets;
        this.windows = windows;
        this.letters = letters;
        this.scan = scan;
        this.times = times;
        Set<String> names = Stream.of(DeliveryQueue.values())
                .flatMap(queue -> Stream.concat(
                        Stream.of(topics.immediate(queue), topics.bulk(queue)),
                        Stream.of(RetryTier.values()).map(tier -> topics.retry(queue, tier))))
                .collect(Collectors.toSet());
        this.queues = consumed.all().stream()
                .filter(subscription -> names.contains(subscription.topic()))
                .toList();
    }

    Uni<News> news(String idOrUrl, boolean searchUnread) {
        return offsets.uncommitted(topics.newsGroup(), List.of(topics.news()))
                .chain(unread -> letters.waiting(topics.newsDeadLetter())
                        .chain(dead -> scan.of(
                                Stream.concat(dead.spans().stream(), searchUnread ? unread.stream() : Stream.empty())
                                        .toList(),
                                record -> RecordSubject.ofArticle(record).names(idOrUrl)
                                        ? Stream.of(record)
                                        : Stream.empty()))
                        .map(scanned -> new News(
                                unread,
                                scanned.found().stream()
                                        .filter(record -> record.topic().equals(topics.newsDeadLetter()))
                                        .map(DeadLetter::new)
                                        .reduce((earlier, later) -> later),
                                scanned.found().stream()
                                        .anyMatch(record -> record.topic().equals(topics.news())),
                                scanned.complete())));
    }

    /** Their matches of this article, and their saturated spans. */
    Uni<Scanned<QueuedMatch>> matches(Set<String> subscriberIds, String articleId) {
        return Uni.combine()
                .all()
                .unis(
                        Each.map(queues, 16, queue -> offsets.uncommitted(queue.group(), List.of(queue.topic()))),
                        windows.backlogs(window -> true),
                        letters.waiting(topics.deliveryDeadLetter()))
                .with((queued, collected, dead) -> Stream.concat(
                                Stream.concat(
                                                queued.stream(),
                                                collected.stream().map(window -> window.partitions()))
                                        .flatMap(topic -> partitionsOf(subscriberIds, topic)),
                                dead.spans().stream())
                        .toList())
                .chain(spans -> scan.of(
                        spans,
                        record -> read(record)
                                .filter(each ->
                                        subscriberIds.contains(each.entry().subscriberId()))
                                .filter(each -> !(each.entry() instanceof Match match)
                                        || match.articleId().equals(articleId))));
    }

    private static Stream<Span> partitionsOf(Set<String> keys, List<Span> topic) {
        return topic.stream()
                .filter(span -> keys.stream()
                        .anyMatch(key -> MatchBatch.partitionOf(key, topic.size())
                                == span.partition().partition()));
    }

    private Stream<QueuedMatch> read(ConsumerRecord<String, byte[]> record) {
        Instant at = times.of(record);
        Optional<QueuedMatch.Place> place = isDeadLetter(record)
                ? Optional.of(new QueuedMatch.SetAside(new DeadLetter(record)))
                : topics.windowOf(record.topic()).map(QueuedMatch.InWindow::new);
        try {
            if (!RecordJson.read(record.value(), JsonNode.class).has("errand")) {
                return DeliveryRecord.unpack(record.value(), WindowEntry.class).stream()
                        .map(entry -> new QueuedMatch(entry, at, place.orElseGet(QueuedMatch.InQueue::new)));
            }
            Retry retry = RecordJson.read(record.value(), Retry.class);
            return matchesOf(retry)
                    .map(match -> new QueuedMatch(match, at, place.orElse(new QueuedMatch.InRetry(retry.due()))));
        } catch (BadInput noMatch) {
            return Stream.empty();
        }
    }

    private boolean isDeadLetter(ConsumerRecord<String, byte[]> record) {
        return record.topic().equals(topics.deliveryDeadLetter());
    }

    private static Stream<Match> matchesOf(Retry retry) {
        if (!(retry.task() instanceof DigestPlan plan)) {
            return Stream.of((Match) retry.task());
        }
        return plan.items().stream()
                .map(item -> new Match(
                        plan.subscriberId(),
                        item.articleId(),
                        item.alertIds(),
                        retry.queuedAt(),
                        false,
                        plan.destination()));
    }
}

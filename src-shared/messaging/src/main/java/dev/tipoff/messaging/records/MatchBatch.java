package dev.tipoff.messaging.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Destination;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.kafka.common.utils.Utils;

/** The matches of one article for subscribers who share a partition. */
@RegisterForReflection
public record MatchBatch(String articleId, Instant at, List<Reader> readers) implements DeliveryRecord {
    @RegisterForReflection
    public record Reader(String subscriberId, List<String> alertIds, Destination destination) {
        public Reader {
            requireNonNull(subscriberId, "subscriberId");
            alertIds = List.copyOf(alertIds);
        }
    }

    /** A record names no more alerts than this, unless they are one subscriber's. */
    public static final int MOST_ALERTS = 250;

    public MatchBatch {
        requireNonNull(articleId, "articleId");
        requireNonNull(at, "at");
        readers = List.copyOf(readers);
        if (readers.isEmpty()) {
            throw new IllegalArgumentException("readers is empty");
        }
    }

    /** The records for one article's matches. Each lands in the partition that all of its subscribers' own records would. */
    public static List<DeliveryRecord> pack(List<Match> matches, int partitions) {
        List<DeliveryRecord> records = new ArrayList<>();
        for (List<Match> neighbours : matches.stream()
                .collect(Collectors.groupingBy(match -> partitionOf(match.subscriberId(), partitions)))
                .values()) {
            int first = 0;
            int alerts = 0;
            for (int next = 0; next < neighbours.size(); next++) {
                int own = neighbours.get(next).alertIds().size();
                if (next > first && alerts + own > MOST_ALERTS) {
                    records.add(of(neighbours.subList(first, next)));
                    first = next;
                    alerts = 0;
                }
                alerts += own;
            }
            records.add(of(neighbours.subList(first, neighbours.size())));
        }
        return records;
    }

    /** Where Kafka's producer puts a record with this key. */
    public static int partitionOf(String subscriberId, int partitions) {
        return Utils.toPositive(Utils.murmur2(subscriberId.getBytes(UTF_8))) % partitions;
    }

    @Override
    public String subscriberId() {
        return readers.get(0).subscriberId();
    }

    List<Match> matches() {
        return readers.stream()
                .map(reader ->
                        new Match(reader.subscriberId(), articleId, reader.alertIds(), at, false, reader.destination()))
                .toList();
    }

    private static DeliveryRecord of(List<Match> matches) {
        Match first = matches.get(0);
        return matches.size() == 1
                ? first
                : new MatchBatch(
                        first.articleId(),
                        first.at(),
                        matches.stream()
                                .map(match -> new Reader(match.subscriberId(), match.alertIds(), match.destination()))
                                .toList());
    }
}

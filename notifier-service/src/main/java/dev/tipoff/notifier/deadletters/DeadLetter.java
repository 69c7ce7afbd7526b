package dev.tipoff.notifier.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.text.OneLine;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A record of a dead-letter topic, with what {@link KafkaPublisher} wrote in its headers. */
public record DeadLetter(ConsumerRecord<String, byte[]> record) {
    /** Where it is in its topic. As text, that is the letter's id. */
    public record Place(int partition, long offset) {
        public static final Place FIRST = new Place(0, 0);
        private static final Pattern ID = Pattern.compile("(\\d{1,9})-(\\d{1,18})");

        public static Place parse(String id) {
            Matcher parts = ID.matcher(id);
            if (!parts.matches()) {
                throw new BadInput(OneLine.of(id, 40) + " is not the id of a dead letter. Those look like 0-17.");
            }
            return new Place(Integer.parseInt(parts.group(1)), Long.parseLong(parts.group(2)));
        }

        public Place next() {
            return new Place(partition, offset + 1);
        }

        public String id() {
            return partition + "-" + offset;
        }
    }

    public Place place() {
        return new Place(record.partition(), record.offset());
    }

    public String cause() {
        return header("dead-letter-reason").orElse("");
    }

    public Optional<String> originTopic() {
        return header("dead-letter-topic");
    }

    /** Nothing for a mail whose retries were used up, which was no one record. */
    public Optional<NewsRecordId> origin() {
        return number("dead-letter-offset")
                .map(offset -> new NewsRecordId(
                        Instant.ofEpochMilli(number("dead-letter-timestamp").orElse(record.timestamp())),
                        number("dead-letter-partition").orElse(0L).intValue(),
                        offset));
    }

    boolean isTombstone() {
        return record.value() == null || header("dead-letter-value").equals(Optional.of("null"));
    }

    boolean isTruncated() {
        return header("dead-letter-value").equals(Optional.of("too-large"));
    }

    public byte @Nullable [] value() {
        return isTombstone() ? null : record.value();
    }

    private Optional<Long> number(String name) {
        return header(name).filter(text -> text.matches("-?\\d{1,18}")).map(Long::valueOf);
    }

    private Optional<String> header(String name) {
        return Optional.ofNullable(record.headers().lastHeader(name))
                .map(Header::value)
                .map(bytes -> new String(bytes, UTF_8));
    }
}

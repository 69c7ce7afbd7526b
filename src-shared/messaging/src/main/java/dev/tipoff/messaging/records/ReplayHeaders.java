package dev.tipoff.messaging.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.article.NewsRecordId;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** A replayed record stands in for its original, so it takes that one's place among the versions of an article. */
public final class ReplayHeaders {
    private static final String HEADER = "replay-of";
    private static final Pattern STAMP = Pattern.compile("(-?\\d{1,18}) (\\d{1,9}) (\\d{1,18})");

    private ReplayHeaders() {}

    /** That of the original where the record is a replay, and else its own. */
    public static NewsRecordId idOf(ConsumerRecord<?, ?> record) {
        Header header = record.headers().lastHeader(HEADER);
        Matcher parts =
                STAMP.matcher(header == null || header.value() == null ? "" : new String(header.value(), UTF_8));
        return parts.matches()
                ? new NewsRecordId(
                        Instant.ofEpochMilli(Long.parseLong(parts.group(1))),
                        Integer.parseInt(parts.group(2)),
                        Long.parseLong(parts.group(3)))
                : new NewsRecordId(Instant.ofEpochMilli(record.timestamp()), record.partition(), record.offset());
    }

    public static RecordHeaders headers(NewsRecordId original) {
        RecordHeaders headers = new RecordHeaders();
        headers.add(
                HEADER,
                (original.time().toEpochMilli() + " " + original.partition() + " " + original.offset())
                        .getBytes(UTF_8));
        return headers;
    }
}

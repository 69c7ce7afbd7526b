package dev.tipoff.messaging.records;

import dev.tipoff.core.install.InstallSettings;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Producers stamp records with the system's time, whatever {@code tipoff.clock.offset} says. */
@Singleton
public class RecordTimes {

    private final Clock clock;
    private final Duration offset;

    RecordTimes(Clock clock, InstallSettings install) {
        this.clock = clock;
        this.offset = install.clockOffset();
    }

    /** When the record was written, on this install's clock. One without a timestamp counts as written now. */
    public Instant of(ConsumerRecord<?, ?> record) {
        return record.timestamp() < 0
                ? clock.instant()
                : Instant.ofEpochMilli(record.timestamp()).plus(offset);
    }
}

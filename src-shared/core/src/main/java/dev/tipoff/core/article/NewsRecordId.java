package dev.tipoff.core.article;

import java.time.Instant;
import java.util.Comparator;

/** The identity of a record on {@code news}, which also orders the versions that have no {@code updatedDate}. */
public record NewsRecordId(Instant time, int partition, long offset) {

    private static final Comparator<NewsRecordId> ORDER = Comparator.comparing(NewsRecordId::time)
            .thenComparingInt(NewsRecordId::partition)
            .thenComparingLong(NewsRecordId::offset);

    public boolean isAfter(NewsRecordId other) {
        return ORDER.compare(this, other) > 0;
    }
}

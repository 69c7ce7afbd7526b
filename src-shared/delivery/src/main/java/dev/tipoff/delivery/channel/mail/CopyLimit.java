package dev.tipoff.delivery.channel.mail;

import dev.tipoff.store.relay.FailedSends.FailedSend;
import java.time.Duration;
import java.time.Instant;

/** Bounds how often a relay is given a mail that it does not answer for, since it may deliver each copy. */
final class CopyLimit {
    private static final int WHILE_OTHER_MAIL_GOES = 3;
    private static final int AT_MOST = 5;

    private CopyLimit() {}

    /** @param own whether the relay takes other mail, and fails on this one */
    static boolean isReached(FailedSend record, boolean own) {
        return record.copies() >= (own ? WHILE_OTHER_MAIL_GOES : AT_MOST);
    }

    /**
     * Whether another copy may go to a relay that has taken no mail since the last. Each waits four times as long as
     * the one before it, and the last is kept until the relay works, so that no outage uses them up.
     */
    static boolean allowsInOutage(FailedSend record, Duration firstDelay, Instant now) {
        int copies = record.copies();
        return copies <= 1
                || (copies < AT_MOST - 1
                        && !now.isBefore(record.at().plus(firstDelay.multipliedBy(1L << (2 * (copies - 1))))));
    }
}

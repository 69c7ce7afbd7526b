package dev.tipoff.notifier.bounces;

import dev.tipoff.delivery.channel.mail.Diagnosis;

/** What a report says, the gravest first. The names are stored. */
public enum BounceVerdict {
    COMPLAINT("complaint"),
    GONE("gone"),
    /** The mail was given up, since its mailbox is full, disabled or out of reach. That suppresses where it lasts. */
    MAILBOX_FAILING("temporary"),
    REFUSED("refused"),
    /** The mail is still being tried, or failed for a passing reason that may be about us. That never suppresses. */
    TRANSIENT("temporary"),
    NONE("none");

    private final String kind;

    BounceVerdict(String kind) {
        this.kind = kind;
    }

    /** As the API and the metrics name it. */
    public String kind() {
        return kind;
    }

    /**
     * For a mail that was given up.
     *
     * @param otherwise what holds where the server's words name no cause
     */
    public static BounceVerdict ofFailure(Diagnosis diagnosis, BounceVerdict otherwise) {
        return switch (diagnosis.cause()) {
            case NO_MAILBOX -> diagnosis.isTransient() ? MAILBOX_FAILING : GONE;
            case DISABLED, FULL, UNREACHABLE -> MAILBOX_FAILING;
            case GREYLISTED, THROTTLED -> TRANSIENT;
            case REJECTED -> diagnosis.isTransient() ? TRANSIENT : REFUSED;
            case UNKNOWN -> diagnosis.isTransient() ? TRANSIENT : otherwise;
        };
    }
}

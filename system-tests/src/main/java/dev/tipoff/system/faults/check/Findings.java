package dev.tipoff.system.faults.check;

import java.util.List;

/**
 * What the checker found.
 *
 * @param repeats those within the SMTP exception
 * @param violations every other repeat, and all mail that was not owed
 * @param unexplainable how many mails came when no fault would have excused a repeat
 */
public record Findings(List<Notification> lost, List<Repeat> repeats, List<Violation> violations, int unexplainable) {

    /** One copy more than the first. */
    public record Repeat(ReceivedCopy copy, String explanation) {}

    public record Violation(Kind kind, String detail) {}

    public enum Kind {
        NOT_OWED,
        NO_MESSAGE_ID,
        /** Mails with different Message-IDs list it. */
        TOLD_TWICE,
        /** Copies with one Message-ID differ in their reader or articles. */
        CHANGED_REPEAT,
        UNEXPLAINED_REPEAT
    }

    public boolean holds() {
        return lost.isEmpty() && violations.isEmpty();
    }
}

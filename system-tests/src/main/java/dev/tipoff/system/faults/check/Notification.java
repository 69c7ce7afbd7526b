package dev.tipoff.system.faults.check;

import java.util.Comparator;

/** That one reader is told of one article. */
public record Notification(String reader, String article) {
    static final Comparator<Notification> ORDER =
            Comparator.comparing(Notification::reader).thenComparing(Notification::article);

    @Override
    public String toString() {
        return article + " to " + reader;
    }
}

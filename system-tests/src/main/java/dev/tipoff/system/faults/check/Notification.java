package dev.tipoff.system.faults.check;

import java.util.Comparator;

/** That one reader is told of one article, or of any one copy of a story. */
public record Notification(String reader, String article) {
    static final Comparator<Notification> ORDER =
            Comparator.comparing(Notification::reader).thenComparing(Notification::article);

    /** Stands between a story's id and the number of a copy. */
    public static final String COPY = "_";

    public Notification {
        article = article.replaceFirst(COPY + "\\d+$", COPY);
    }

    boolean hasCopies() {
        return article.endsWith(COPY);
    }

    @Override
    public String toString() {
        return article + " to " + reader;
    }
}

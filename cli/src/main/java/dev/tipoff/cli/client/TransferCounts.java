package dev.tipoff.cli.client;

import dev.tipoff.core.input.Text;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** Counts records, and tells of progress and of each fault on standard error. */
final class TransferCounts {
    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(2);

    private final PrintWriter err;
    private final String verb;
    private final String noun;
    private long accepted;
    private long rejected;
    private long lastProgress = System.nanoTime();

    /** The verb says what happened to an accepted record, such as "Published". */
    TransferCounts(PrintWriter err, String verb, String noun) {
        this.err = err;
        this.verb = verb;
        this.noun = noun;
    }

    void accept(int count) {
        accepted += count;
        if (System.nanoTime() - lastProgress > PROGRESS_EVERY.toNanos()) {
            lastProgress = System.nanoTime();
            err.println(done() + " so far...");
        }
    }

    void reject(String place, String cause) {
        rejected++;
        note(place, cause);
    }

    void warn(String place, String detail) {
        note(place, "Warning: " + detail);
    }

    void note(String place, String text) {
        err.println(place + ": " + Text.oneLine(text));
    }

    void printTotal() {
        err.println(done() + (rejected == 0 ? "." : String.format(Locale.ROOT, "; %,d refused.", rejected)));
    }

    boolean isClean() {
        return rejected == 0;
    }

    private String done() {
        return String.format(Locale.ROOT, "%s %,d %s%s", verb, accepted, noun, accepted == 1 ? "" : "s");
    }
}

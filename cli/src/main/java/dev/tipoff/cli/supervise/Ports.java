package dev.tipoff.cli.supervise;

import dev.tipoff.servers.process.Loopback;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The ten ports of a stack, which follow from the public one. */
public record Ports(int http) {
    static final int DEFAULT = 8080;
    static final int COUNT = 10;
    public static final int HIGHEST = 65_536 - COUNT;

    int percolator() {
        return http + 1;
    }

    int inboxPage() {
        return http + 2;
    }

    int inboxSmtp() {
        return http + 3;
    }

    /** Each server also takes the port after its own. */
    int kafka() {
        return http + 4;
    }

    int elasticsearch() {
        return http + 6;
    }

    int cassandra() {
        return http + 8;
    }

    /** The first later port that a stack could start on. */
    OptionalInt nextFree() {
        return IntStream.iterate(Math.max(http + COUNT, 1024), first -> first <= HIGHEST, first -> first + COUNT)
                .filter(first -> IntStream.range(first, first + COUNT).allMatch(Loopback::isFree))
                .findFirst();
    }
}

package dev.tipoff.bench.delivery;

import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Readers;
import dev.tipoff.servers.inbox.Inbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Finds how fast the sink takes mail from a client that has nothing else to do. */
final class SinkProbe {
    static final int CONNECTIONS = 10;
    private static final Duration WARM_UP = Duration.ofSeconds(1);
    private static final Duration MEASURED = Duration.ofSeconds(3);

    private SinkProbe() {}

    static double mailsPerSecond(byte[] mail) {
        byte[] data = SmtpConnection.data(mail);
        try (Inbox sink = Inbox.start(dropped -> {})) {
            flood(sink.port(), data, WARM_UP);
            int before = sink.count();
            long start = System.nanoTime();
            flood(sink.port(), data, MEASURED);
            return (sink.count() - before) / StepProgress.secondsSince(start);
        }
    }

    private static void flood(int port, byte[] data, Duration time) {
        long end = System.nanoTime() + time.toNanos();
        CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(
                                () -> send(port, data, end), task -> new Thread(task).start()))
                        .limit(CONNECTIONS)
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    private static void send(int port, byte[] data, long end) {
        try (SmtpConnection line = new SmtpConnection(port)) {
            while (System.nanoTime() - end < 0) {
                line.send(Readers.address(0), data);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

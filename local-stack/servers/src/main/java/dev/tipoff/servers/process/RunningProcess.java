package dev.tipoff.servers.process;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a server or a program. Closing it stops it. */
public final class RunningProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(4);
    private static final int LINES_SHOWN = 15;

    private final String name;
    private final ProcessId id;
    private final ProcessLog log;
    private final Readiness readiness;
    private final @Nullable Process child;

    /** One that an earlier JVM started. */
    public RunningProcess(String name, ProcessId id, ProcessLog log, Readiness readiness) {
        this(name, id, log, readiness, null);
    }

    RunningProcess(String name, ProcessId id, ProcessLog log, Readiness readiness, @Nullable Process child) {
        this.name = name;
        this.id = id;
        this.log = log;
        this.readiness = readiness;
        this.child = child;
    }

    public ProcessId id() {
        return id;
    }

    public long pid() {
        return id.pid();
    }

    public ProcessLog log() {
        return log;
    }

    public boolean isAlive() {
        return id.alive();
    }

    /** Fails with the end of the log if the process ends, or takes minutes. */
    public RunningProcess awaitReady() {
        if (!Polling.until(() -> !isAlive() || readiness.reached(log), START_LIMIT)) {
            throw failure("is not ready after " + START_LIMIT.toMinutes() + " minutes.");
        }
        if (!isAlive()) {
            throw failure("ended while starting.");
        }
        return this;
    }

    /** The exit code of a process that this JVM started and that ends by itself. */
    public int awaitExit(Duration limit) throws InterruptedException {
        if (child == null) {
            throw new IllegalStateException("Only its parent can learn how " + name + " ended");
        }
        if (!child.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
            throw failure("still runs after " + limit.toSeconds() + " s.");
        }
        return child.exitValue();
    }

    /** See {@link ProcessId#stop()}. */
    public void stop() {
        id.stop();
    }

    /** See {@link ProcessId#kill()}. */
    public void kill() {
        id.kill();
    }

    @Override
    public void close() {
        stop();
    }

    private LaunchFailure failure(String what) {
        // A stack trace's frames would push its causes out of view.
        var lines = log.tail(500).stream()
                .filter(line -> !line.matches("\\s+(at |\\.\\.\\. \\d+ ).*"))
                .toList();
        if (lines.isEmpty()) {
            return new LaunchFailure(name + " " + what + " It wrote nothing to " + log.file() + ".");
        }
        return new LaunchFailure(name + " " + what + " The end of " + log.file() + ":\n"
                + lines.stream()
                        .skip(Math.max(0, lines.size() - LINES_SHOWN))
                        .map(line -> "  " + line)
                        .collect(Collectors.joining("\n")));
    }
}

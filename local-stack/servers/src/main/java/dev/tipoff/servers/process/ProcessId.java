package dev.tipoff.servers.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A process, named so that it can be stored: a later process with the same pid is not mistaken for it.
 *
 * @param started an opaque form of its start time
 */
public record ProcessId(long pid, String started) {
    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");
    private static final Duration GRACE = Duration.ofSeconds(30);

    public static ProcessId of(long pid) {
        return new ProcessId(pid, startOf(pid).orElse("ended"));
    }

    public boolean alive() {
        return startOf(pid).filter(started::equals).isPresent();
    }

    /** Asks it to end, kills it if it does not, and then does the same to the processes that it had started. */
    public void stop() {
        List<ProcessId> children = handle().flatMap(ProcessHandle::descendants)
                .map(child -> of(child.pid()))
                .toList();
        handle().forEach(ProcessHandle::destroy);
        if (!Polling.until(() -> !alive(), GRACE)) {
            kill();
        }
        children.forEach(ProcessId::stop);
    }

    /** Ends it as a crash would, and waits until it is gone. Its children live on. */
    public void kill() {
        handle().forEach(ProcessHandle::destroyForcibly);
        if (!Polling.until(() -> !alive(), GRACE)) {
            throw new LaunchFailure("Process " + pid + " does not end. If another user started it, stop it as them.");
        }
    }

    /** Suspends it, as a long pause of its machine would. Its connections stay open and unanswered. */
    public void freeze() {
        signal("STOP");
    }

    public void thaw() {
        signal("CONT");
    }

    private void signal(String name) {
        if (!alive()) {
            return;
        }
        try {
            Process kill =
                    new ProcessBuilder("sh", "-c", "kill -s \"$1\" \"$2\"", "signal", name, Long.toString(pid)).start();
            if (kill.onExit().join().exitValue() != 0 && alive()) {
                throw new LaunchFailure("Process " + pid + " cannot be sent SIG" + name + ".");
            }
        } catch (IOException e) {
            throw new LaunchFailure("Process " + pid + " cannot be sent SIG" + name + ": " + e, e);
        }
    }

    private Stream<ProcessHandle> handle() {
        return ProcessHandle.of(pid).filter(handle -> alive()).stream();
    }

    private static Optional<String> startOf(long pid) {
        if (Files.exists(BOOT_ID)) {
            return linuxStartOf(pid);
        }
        return ProcessHandle.of(pid)
                .flatMap(handle -> handle.info().startInstant())
                .map(Instant::toString);
    }

    /**
     * On Linux the JDK's start time moves when the clock is set, and it counts a zombie as alive, which in a container
     * with no init it then is for ever. See proc_pid_stat(5) for the fields.
     */
    private static Optional<String> linuxStartOf(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            String state = fields[0];
            int threads = Integer.parseInt(fields[17]);
            String startTicks = fields[19];
            boolean ended = (state.equals("Z") || state.equals("X")) && threads <= 1;
            return ended
                    ? Optional.empty()
                    : Optional.of(Files.readString(BOOT_ID).strip() + "/" + startTicks);
        } catch (IOException gone) {
            return Optional.empty();
        }
    }
}

package dev.tipoff.servers.process;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/**
 * Cleans up after this JVM even when it is killed, which a shutdown hook cannot. A small shell waits on a pipe from us,
 * and the kernel closes that pipe when we end.
 */
public final class ExitWatchdog {
    private ExitWatchdog() {}

    static void killAtExit(Process child) throws IOException {
        Process watcher = atExit("kill -9 \"$1\"", Long.toString(child.pid()));
        // Once the child is gone, its pid may come to name another process.
        var unused = child.onExit().thenRun(watcher::destroyForcibly);
    }

    public static void deleteAtExit(Path folder) throws IOException {
        // The pause lets the processes that write there die first.
        atExit("sleep 2; rm -rf \"$1\"", folder.toString());
    }

    private static Process atExit(String script, String argument) throws IOException {
        return new ProcessBuilder("sh", "-c", "trap '' INT HUP TERM; read -r _; " + script, "lifeline", argument)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
    }
}

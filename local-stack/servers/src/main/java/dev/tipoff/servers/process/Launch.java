package dev.tipoff.servers.process;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A command to run in the background, with all of its output appended to a log. */
public record Launch(String name, List<String> command, Map<String, String> environment, Path directory, Path log) {
    private static final long ROTATE_AT_BYTES = 16 << 20;

    /** Leaves the terminal's session where setsid exists, and elsewhere ignores the terminal's signals. */
    private static final String DETACH =
            "command -v setsid >/dev/null && exec setsid \"$@\"; trap '' INT HUP; exec \"$@\"";

    public RunningProcess start(Readiness readiness, Lifetime lifetime) throws IOException {
        List<String> line = new ArrayList<>();
        if (lifetime == Lifetime.DETACHED) {
            line.addAll(List.of("sh", "-c", DETACH, name));
        }
        line.addAll(command);
        ProcessLog output = openLog();
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(directory.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process child = builder.start();
        if (lifetime == Lifetime.THIS_JVM) {
            ExitWatchdog.killAtExit(child);
        }
        return new RunningProcess(name, ProcessId.of(child.pid()), output, readiness, child);
    }

    private ProcessLog openLog() throws IOException {
        Files.createDirectories(log.toAbsolutePath().getParent());
        if (log.toFile().length() > ROTATE_AT_BYTES) {
            Files.move(log, log.resolveSibling(log.getFileName() + ".old"), REPLACE_EXISTING);
        }
        return new ProcessLog(log, 0).fromEnd();
    }
}

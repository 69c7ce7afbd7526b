package dev.tipoff.system.install;

import dev.tipoff.servers.process.RunningProcess;
import java.time.Duration;
import java.util.List;

/** One run of {@code window-runner} or {@code tipoff}, in the background. */
public record Run(RunningProcess process) {

    /** The output is standard output and standard error together. */
    public record Result(int exitCode, String output) {}

    public Result finish() {
        return finish(Duration.ofMinutes(4));
    }

    public Result finish(Duration limit) {
        try {
            return new Result(process.awaitExit(limit), output());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** So far. */
    public String output() {
        return String.join("\n", process.log().tail(Integer.MAX_VALUE));
    }

    /** The processes that it has started and that still run. */
    public List<ProcessHandle> children() {
        return ProcessHandle.of(process.pid()).stream()
                .flatMap(ProcessHandle::children)
                .toList();
    }
}

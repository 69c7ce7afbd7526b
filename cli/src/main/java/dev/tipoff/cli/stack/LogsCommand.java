package dev.tipoff.cli.stack;

import dev.tipoff.cli.Failure;
import dev.tipoff.cli.supervise.StackProcesses;
import dev.tipoff.servers.process.ProcessLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Shows the end of the stack's logs.")
public final class LogsCommand extends StackCommand {
    private static final Duration PAUSE = Duration.ofMillis(250);

    @Parameters(paramLabel = "NAME", description = "A process, or the start of its name (default: all).")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-n", "--lines"},
            paramLabel = "N",
            description = "How many lines of each (default: ${DEFAULT-VALUE}).")
    private int lines = 40;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on showing new lines.")
    private boolean follow;

    @Override
    public void run() {
        if (lines < 0) {
            throw new Failure("--lines takes 0 or more.");
        }
        folder().existingState();
        Map<String, ProcessLog> unread = new LinkedHashMap<>();
        for (String name : chosen()) {
            ProcessLog log = new ProcessLog(folder().log(name), 0);
            log.tail(lines).forEach(line -> print(name, line));
            unread.put(name, log.fromEnd());
        }
        while (follow && !out().checkError()) {
            LockSupport.parkNanos(PAUSE.toNanos());
            for (Map.Entry<String, ProcessLog> log : unread.entrySet()) {
                log.setValue(log.getValue().readOn(line -> print(log.getKey(), line)));
            }
        }
    }

    private List<String> chosen() {
        for (String typed : names) {
            if (StackProcesses.NAMES.stream().noneMatch(name -> name.startsWith(typed))) {
                throw new Failure(
                        "No process is called " + typed + ". Choose from: " + String.join(", ", StackProcesses.NAMES));
            }
        }
        return StackProcesses.NAMES.stream()
                .filter(name -> names.isEmpty() || names.stream().anyMatch(name::startsWith))
                .toList();
    }

    private void print(String name, String line) {
        out().printf("%-18s | %s%n", name, line);
    }
}

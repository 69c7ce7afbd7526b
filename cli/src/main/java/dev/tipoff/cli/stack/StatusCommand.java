package dev.tipoff.cli.stack;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tipoff.cli.supervise.ProgramOptions;
import dev.tipoff.cli.supervise.StackProcesses;
import dev.tipoff.cli.supervise.StackState;
import dev.tipoff.cli.supervise.StackStatus;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows the stack's addresses, its API key and what is running.")
public final class StatusCommand extends StackCommand {
    private static final String ROW = "  %-20s%s%n";

    @Option(names = "--json", description = "Print it as JSON.")
    private boolean json;

    @Override
    public void run() {
        StackState state = folder().existingState();
        StackStatus status = folder().status(state);
        if (json) {
            out().println(new ObjectMapper().valueToTree(status).toPrettyString());
        } else if (status.processes().isEmpty()) {
            out().println("Tipoff is down. `tipoff up` starts it with the data in " + folder().dir() + ".");
        } else {
            boolean whole = status.processes().size() == StackProcesses.NAMES.size();
            out().println(whole ? "Tipoff is up." : "Tipoff is partly down. `tipoff up` starts the rest.");
            printAddresses(status, state.choices(), out());
            out().println();
            for (String name : StackProcesses.NAMES) {
                Long pid = status.processes().get(name);
                out().printf(ROW, name, pid == null ? "not running; see `tipoff logs " + name + "`" : "pid " + pid);
            }
        }
    }

    static void printAddresses(StackStatus status, ProgramOptions choices, PrintWriter out) {
        out.printf(ROW, "URL", status.url());
        out.printf(ROW, "API key", status.apiKey());
        if (choices.relay() == null) {
            out.printf(ROW, "Inbox", status.inboxUrl());
        } else {
            out.printf(ROW, "Mail goes to", choices.relay());
        }
        out.printf(ROW, "Kafka", status.kafka());
        out.printf(ROW, "Elasticsearch", status.elasticsearch());
        out.printf(ROW, "Cassandra", status.cassandra());
        if (choices.clock() != null) {
            out.printf(
                    ROW, "Clock", Instant.now().plus(choices.clock().offset()).truncatedTo(ChronoUnit.SECONDS));
        }
        if (!choices.settings().isEmpty()) {
            // The values may be passwords.
            out.printf(ROW, "Set", String.join(", ", choices.settings().keySet()));
        }
    }
}

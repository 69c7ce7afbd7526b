package dev.tipoff.cli.supervise;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * Where a local stack listens, as {@code status --json} prints it.
 *
 * @param url the API and pages, with no slash at the end
 * @param inboxUrl the inbox's page, with no slash at the end
 * @param processes the pid of each process that is running, by name
 */
public record StackStatus(
        String url,
        String apiKey,
        String kafka,
        String elasticsearch,
        String cassandra,
        String inboxUrl,
        Map<String, Long> processes) {

    /** The stack in this folder, or empty if none of its processes is running. */
    public static Optional<StackStatus> read(Path dataDir) {
        StackFolder folder = new StackFolder(dataDir);
        return folder.state().map(folder::status).filter(status -> !status.processes.isEmpty());
    }
}

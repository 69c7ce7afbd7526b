package dev.tipoff.cli.supervise;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.tipoff.cli.Failure;
import dev.tipoff.servers.process.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The folder that {@code --data} names. Files that we did not put there are never touched. */
public record StackFolder(Path dir) {
    private static final ObjectMapper JSON = new ObjectMapper().registerModule(new JavaTimeModule());
    private static final String STATE = "tipoff-stack.json";
    private static final String LOCK = "tipoff-stack.lock";
    private static final List<String> SUBFOLDERS = List.of("processes", "logs", "pids");

    public Optional<StackState> state() {
        return read(dir.resolve(STATE), StackState.class);
    }

    public StackState existingState() {
        return state().orElseThrow(() -> new Failure(
                "There is no stack in " + dir + ". Start one with `tipoff up`, or name its folder with --data."));
    }

    public void save(StackState state) {
        write(dir.resolve(STATE), state);
    }

    /** Where a process keeps its data, and the copy that it runs from. */
    Path home(String name) {
        return dir.resolve("processes").resolve(name);
    }

    public Path log(String name) {
        return dir.resolve("logs").resolve(name + ".log");
    }

    Optional<StartedProcess> lastStart(String name) {
        return read(pidFile(name), StartedProcess.class);
    }

    public Optional<StartedProcess> running(String name) {
        return lastStart(name).filter(started -> started.id().alive());
    }

    void remember(String name, StartedProcess started) {
        write(pidFile(name), started);
    }

    public StackStatus status(StackState state) {
        Map<String, Long> pids = new LinkedHashMap<>();
        for (String name : StackProcesses.NAMES) {
            running(name).ifPresent(started -> pids.put(name, started.id().pid()));
        }
        return state.status(pids);
    }

    /** Refuses a folder that has things under our names but no stack: {@code reset} would later delete them. */
    void requireUsable() {
        if (Files.exists(dir) && !Files.isDirectory(dir)) {
            throw new Failure(dir + " is a file. Name a folder with --data.");
        }
        for (String name : SUBFOLDERS) {
            if (Files.exists(dir.resolve(name), NOFOLLOW_LINKS) && state().isEmpty()) {
                throw new Failure(dir + " already has a '" + name
                        + "' that is not Tipoff's. Name a new or empty folder with --data.");
            }
        }
    }

    /** Runs the change while no other command changes this stack. */
    void locked(Consumer<String> progress, Runnable change) {
        try (FileChannel lock = FileChannel.open(Files.createDirectories(dir).resolve(LOCK), CREATE, WRITE)) {
            if (lock.tryLock() == null) {
                progress.accept("Waiting for another tipoff command in " + dir);
                lock.lock();
            }
            change.run();
        } catch (IOException e) {
            throw cannot("write to", dir, e);
        }
    }

    /** Deletes what is ours, and then the folder itself unless something else is in it. */
    void delete() throws IOException {
        for (String name : SUBFOLDERS) {
            Folders.delete(dir.resolve(name));
        }
        Files.deleteIfExists(dir.resolve(STATE));
        Files.deleteIfExists(dir.resolve(LOCK));
        try (var rest = Files.list(dir)) {
            if (rest.findAny().isEmpty() && !Files.isSymbolicLink(dir)) {
                Files.delete(dir);
            }
        }
    }

    private Path pidFile(String name) {
        return dir.resolve("pids").resolve(name + ".json");
    }

    private static <T> Optional<T> read(Path file, Class<T> type) {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        try {
            return Optional.of(JSON.readValue(Files.readString(file), type));
        } catch (IOException e) {
            throw cannot("read", file, e);
        }
    }

    private static void write(Path file, Record content) {
        try {
            Files.createDirectories(file.getParent());
            Folders.writePrivate(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(content));
        } catch (IOException e) {
            throw cannot("write", file, e);
        }
    }

    static Failure cannot(String action, Path path, IOException cause) {
        String reason = cause instanceof AccessDeniedException
                ? "permission denied. Run this as the user who owns it, or name another folder with --data."
                : String.valueOf(cause.getMessage());
        return new Failure("Cannot " + action + " " + path + ": " + reason, cause);
    }
}

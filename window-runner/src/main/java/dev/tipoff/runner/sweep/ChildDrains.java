package dev.tipoff.runner.sweep;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.topics.KafkaCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs drains as child processes: this very program, with the same options and environment. They are found again by
 * their command lines, so a sweep also counts those that an earlier one left running.
 */
class ChildDrains implements Drains {

    private static final Set<String> OWN_COMMANDS = Set.of("sweep", "schedule");

    private final String install;
    private final Semaphore finished = new Semaphore(0);

    ChildDrains(KafkaCluster kafka, Prefix prefix) {
        this.install = Sha256.key(kafka.name(), prefix.value(), System.getProperty("user.name"))
                .substring(0, 12);
    }

    @Override
    public <T> T exclusively(Supplier<T> sweep) {
        Path file = Path.of(System.getProperty("java.io.tmpdir"), "tipoff-sweep-" + install + ".lock");
        try (FileChannel lock = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            return sweep.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Map<String, Integer> running() {
        return ProcessHandle.allProcesses()
                .map(process -> process.info().arguments().map(List::of).orElse(List.of()))
                .filter(arguments -> arguments.contains("--install=" + install))
                .collect(Collectors.toMap(
                        arguments -> arguments.get(arguments.size() - 1), arguments -> 1, Integer::sum));
    }

    @Override
    public boolean start(Backlog backlog, int count) {
        ProcessHandle.Info self = ProcessHandle.current().info();
        for (int shard = 0; shard < count; shard++) {
            List<String> command = new ArrayList<>(List.of(self.command().orElseThrow()));
            Stream.of(self.arguments().orElseThrow())
                    .filter(Predicate.not(OWN_COMMANDS::contains))
                    .forEach(command::add);
            command.addAll(
                    List.of("drain", "--install=" + install, "--shard=" + shard, "--of=" + count, backlog.topic()));
            try {
                // One that failed is left to the next regular sweep, so an outage does not start drains in a loop.
                CompletableFuture<?> unused = new ProcessBuilder(command)
                        .inheritIO()
                        .start()
                        .onExit()
                        .thenAccept(drain -> finished.release(drain.exitValue() == 0 ? 1 : 0));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return true;
    }

    @Override
    public boolean hasMadeRoom() {
        return finished.drainPermits() > 0;
    }
}

package dev.tipoff.servers.testing;

import dev.tipoff.servers.local.LocalServer;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.process.ExitWatchdog;
import dev.tipoff.servers.process.Lifetime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The servers that tests share, as {@code host:port}. Each starts on first use, and ends with the Maven build or, outside
 * one, with the JVM. So tests keep apart by a random {@code tipoff.prefix}.
 *
 * <p>A server is the one that a variable such as {@code TIPOFF_TEST_KAFKA} names, else a container where a Docker
 * engine answers, else a child process.
 */
public final class TestServers {
    /** Its data need not outlive it, so it syncs its log as Cassandra does by default, and few threads can do its work. */
    private static final String THROWAWAY_CASSANDRA = """
            commitlog_sync: periodic
            commitlog_sync_period: 10s
            concurrent_reads: 4
            concurrent_writes: 4
            native_transport_max_threads: 16
            """;

    private TestServers() {}

    public static String kafka() {
        return address(ServerKind.KAFKA);
    }

    public static String elasticsearch() {
        return address(ServerKind.ELASTICSEARCH);
    }

    public static String openSearch() {
        return address(ServerKind.OPENSEARCH);
    }

    public static String cassandra() {
        return address(ServerKind.CASSANDRA);
    }

    /** Starts these side by side, and returns when all are ready. */
    public static void start(ServerKind... kinds) {
        CompletableFuture.allOf(Arrays.stream(kinds)
                        .map(kind -> CompletableFuture.runAsync(() -> address(kind), task -> new Thread(task).start()))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }

    public static String address(ServerKind kind) {
        String given = System.getenv("TIPOFF_TEST_" + kind.name());
        if (given != null && !given.isBlank()) {
            return given.strip();
        }
        // Quarkus tests load this class more than once, so neither the lock nor the address can be a static field.
        String key = ("dev.tipoff.servers." + kind.id()).intern();
        synchronized (key) {
            String address = System.getProperty(key);
            if (address == null) {
                address = startShared(kind);
                System.setProperty(key, address);
            }
            return address;
        }
    }

    private static String startShared(ServerKind kind) {
        // One test class alone uses OpenSearch, whose memory is better given back.
        Optional<ProcessHandle> build = ServerHost.build().filter(any -> kind != ServerKind.OPENSEARCH);
        try {
            return build.isPresent() ? ServerHost.address(kind, build.get()) : startForThisJvm(kind);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String startForThisJvm(ServerKind kind) {
        return DockerEngine.answers() ? Containers.start(kind) : startChild(kind);
    }

    private static String startChild(ServerKind kind) {
        try {
            Path folder = Files.createTempDirectory("tipoff-" + kind.id() + "-");
            ExitWatchdog.deleteAtExit(folder);
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
            LocalServer server = LocalServer.in(folder, kind);
            server.start(Lifetime.THIS_JVM, kind == ServerKind.CASSANDRA ? THROWAWAY_CASSANDRA : "")
                    .awaitReady();
            return server.address();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

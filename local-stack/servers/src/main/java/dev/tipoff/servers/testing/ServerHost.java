package dev.tipoff.servers.testing;

import dev.tipoff.servers.local.Installation;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.process.Jvm;
import dev.tipoff.servers.process.Launch;
import dev.tipoff.servers.process.Lifetime;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.servers.process.ProcessId;
import dev.tipoff.servers.process.Readiness;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A process that keeps one test server up until a Maven build ends. Each module's tests run in a JVM of their own, and
 * they all use the server that the first of them asked for.
 */
final class ServerHost {
    private static final String READY = "The server is at ";

    /** Each test makes tables of its own, which Cassandra would otherwise follow with flushes and MBeans. */
    private static final List<String> CHEAP_TABLES = List.of(
            "-Dcassandra.test.flush_local_schema_changes=false",
            "-Dcassandra.unsafesystem=true",
            "-Dcassandra.skip_sync=true",
            "-Dorg.apache.cassandra.disable_mbean_registration=true");

    private ServerHost() {}

    /** The Maven build that forked this JVM, if one did. */
    static Optional<ProcessHandle> build() {
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        process -> process.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .filter(process -> process.info().commandLine().orElse("").contains("plexus.classworlds"))
                .findFirst();
    }

    /** Starts the build's server of this kind unless it has one, and returns once that is ready. */
    static String address(ServerKind kind, ProcessHandle build) throws IOException {
        Path root = Installation.locate().root();
        String run = build.pid() + "-"
                + Integer.toHexString(ProcessId.of(build.pid()).started().hashCode());
        Path folder =
                Files.createDirectories(root.resolve("target/test-servers").resolve(run));
        Path address = folder.resolve(kind.id() + ".address");
        try (FileChannel lock = FileChannel.open(
                folder.resolve(kind.id() + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (!Files.exists(address)) {
                List<String> command = Jvm.command("server-host", Jvm.QUICK_START, "-XX:+UseSerialGC", "-Xmx128m");
                command.addAll(List.of(
                        "-cp",
                        System.getProperty("java.class.path"),
                        ServerHost.class.getName(),
                        kind.name(),
                        Long.toString(build.pid()),
                        address.toString()));
                new Launch(kind.id(), command, options(kind), root, folder.resolve(kind.id() + ".log"))
                        .start(new Readiness.Logs(READY), Lifetime.DETACHED)
                        .awaitReady();
            }
            return Files.readString(address);
        }
    }

    /** For a server that is never measured or started again. The user's own options come last, and win. */
    private static Map<String, String> options(ServerKind kind) {
        String variable = Jvm.optionsVariable(kind.id());
        List<String> options = new ArrayList<>(Jvm.SHORT_LIVED);
        if (kind == ServerKind.CASSANDRA) {
            options.addAll(CHEAP_TABLES);
        }
        options.add(System.getenv().getOrDefault(variable, ""));
        return Map.of(variable, String.join(" ", options));
    }

    /** Takes the kind of server, the build's process id, and the file for the server's address. */
    public static void main(String[] arguments) throws IOException {
        ProcessId build = ProcessId.of(Long.parseLong(arguments[1]));
        String address = TestServers.startForThisJvm(ServerKind.valueOf(arguments[0]));
        Files.writeString(Path.of(arguments[2]), address);
        System.out.println(READY + address);
        while (build.alive()) {
            Polling.pause(Duration.ofMillis(500));
        }
        System.exit(0);
    }
}

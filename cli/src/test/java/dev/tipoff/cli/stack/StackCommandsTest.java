package dev.tipoff.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.tipoff.cli.Tipoff;
import dev.tipoff.cli.supervise.MachineCapacity;
import dev.tipoff.cli.supervise.Ports;
import dev.tipoff.cli.supervise.StackFolder;
import dev.tipoff.cli.supervise.StackProcess;
import dev.tipoff.cli.supervise.StackProcesses;
import dev.tipoff.cli.supervise.StackState;
import dev.tipoff.cli.supervise.StackStatus;
import dev.tipoff.cli.supervise.Supervisor;
import dev.tipoff.servers.process.Launch;
import dev.tipoff.servers.process.LaunchFailure;
import dev.tipoff.servers.process.Lifetime;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.servers.process.ProcessId;
import dev.tipoff.servers.process.Readiness;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small shells stand where the servers and services would. */
class StackCommandsTest {
    private static final String STAYS_UP = "echo first; echo ready; exec sleep 600";

    private final StringWriter output = new StringWriter();
    private StackFolder folder;
    private Supervisor supervisor;

    @BeforeEach
    void chooseFolder(@TempDir Path temporary) {
        folder = new StackFolder(temporary.resolve("data"));
        supervisor = new Supervisor(folder, line -> {});
    }

    @AfterEach
    void stopAll() {
        supervisor.stop(StackProcesses.NAMES);
    }

    @Test
    void onlyWhatDiedOrChangedIsStartedAgain() {
        bringUp(part("kafka", "a", STAYS_UP), part("inbox", "a", STAYS_UP), part("window-runner", "a", STAYS_UP));
        ProcessId kafka = id("kafka");
        ProcessId runner = id("window-runner");
        id("inbox").kill();

        bringUp(part("kafka", "a", STAYS_UP), part("inbox", "a", STAYS_UP), part("window-runner", "b", STAYS_UP));

        assertThat(id("kafka")).isEqualTo(kafka);
        assertThat(runner.alive()).isFalse();
        assertThat(StackStatus.read(folder.dir()).orElseThrow().processes())
                .containsOnlyKeys("kafka", "inbox", "window-runner");
    }

    @Test
    void oneDeathEndsTheWaitForTheRest() {
        assertThatThrownBy(() -> bringUp(part("window-runner", "a", "exec sleep 600"), part("kafka", "a", "echo full")))
                .isInstanceOf(LaunchFailure.class)
                .hasMessageStartingWith("kafka ended while starting")
                .hasMessageEndingWith("full");
        assertThat(folder.running("window-runner")).isPresent();
    }

    @Test
    void statusPrintsTheAgreedJson() throws IOException {
        bringUp(part("kafka", "a", STAYS_UP));

        assertThat(tipoff("status", "--json")).isZero();

        JsonNode status = new ObjectMapper().readTree(output.toString());
        assertThat(status.fieldNames())
                .toIterable()
                .containsExactly(
                        "url", "apiKey", "kafka", "elasticsearch", "cassandra", "inboxUrl", "processes", "starting");
        assertThat(status.at("/processes/kafka").asLong()).isEqualTo(id("kafka").pid());
    }

    @Test
    void statusSaysUpOnlyOnceEveryProcessIsReady() throws IOException {
        int first = IntStream.generate(Loopback::freePort)
                .filter(port -> IntStream.range(port, port + 10).allMatch(Loopback::isFree))
                .findFirst()
                .orElseThrow();
        AtomicInteger notifierAnswer = new AtomicInteger(503);
        List<HttpServer> listeners = new ArrayList<>();
        try {
            for (int port = first; port < first + 10; port++) {
                AtomicInteger answer = port == first ? notifierAnswer : new AtomicInteger(200);
                HttpServer listener = HttpServer.create(Loopback.socket(port), 0);
                listeners.add(listener);
                listener.createContext("/", exchange -> exchange.sendResponseHeaders(answer.get(), -1));
                listener.start();
            }
            folder.save(StackState.fresh().with(new Ports(first)));
            bringUp(StackProcesses.NAMES.stream()
                    .map(name -> part(name, "a", "echo Kafka Server started; echo Sweeping every; " + STAYS_UP))
                    .toArray(StackProcess[]::new));

            assertThat(tipoff("status")).isZero();
            assertThat(output.toString()).startsWith("Tipoff is starting.");
            assertThat(output.toString().lines().filter(line -> line.endsWith("not ready")))
                    .singleElement()
                    .asString()
                    .contains("notifier-service");

            notifierAnswer.set(200);
            output.getBuffer().setLength(0);
            assertThat(tipoff("status")).isZero();
            assertThat(output.toString()).startsWith("Tipoff is up.").doesNotContain("not ready");
        } finally {
            listeners.forEach(listener -> listener.stop(0));
        }
    }

    @Test
    void downStopsEverythingAndKeepsTheKeyPrivately() throws IOException {
        bringUp(part("kafka", "a", STAYS_UP));
        String key = folder.existingState().apiKey();

        assertThat(tipoff("down")).isZero();

        assertThat(StackStatus.read(folder.dir())).isEmpty();
        assertThat(folder.existingState().apiKey()).isEqualTo(key);
        assertThat(Files.getPosixFilePermissions(folder.dir().resolve("tipoff-stack.json")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void logsShowsTheLastLinesOfTheNamedProcess() {
        bringUp(part("kafka", "a", STAYS_UP), part("window-runner", "a", STAYS_UP));

        assertThat(tipoff("logs", "window", "-n", "1")).isZero();

        assertThat(output.toString().lines()).containsExactly("window-runner      | ready");
    }

    @Test
    void resetStopsTheStackAndDeletesOnlyItsOwnFiles() throws IOException {
        bringUp(part("kafka", "a", STAYS_UP));
        ProcessId kafka = id("kafka");
        Files.writeString(folder.dir().resolve("notes.txt"), "mine");

        assertThat(tipoff("reset", "--yes")).isZero();

        assertThat(kafka.alive()).isFalse();
        assertThat(folder.dir().toFile().list()).containsExactly("notes.txt");
    }

    @Test
    void aFolderThatIsNotOursIsNeitherAdoptedNorDeleted() throws IOException {
        Path theirs = Files.createDirectories(folder.dir().resolve("logs"));

        assertThat(tipoff("up")).isOne();
        tipoff("reset", "--yes");

        assertThat(output.toString()).contains("not Tipoff's", "nothing was deleted");
        assertThat(theirs).exists();
    }

    @Test
    void aTakenPortIsNamedBeforeAnythingStarts() throws IOException {
        int port = Loopback.freePort();
        try (ServerSocket other = new ServerSocket()) {
            other.bind(Loopback.socket(port));

            assertThat(tipoff("up", "--port", Integer.toString(port))).isOne();
        }

        assertThat(output.toString()).contains("Port " + port + ", which notifier-service needs", "--port ");
        assertThat(StackStatus.read(folder.dir())).isEmpty();
    }

    @Test
    void tooLittleMemoryIsRefusedWithBothFigures() {
        assertThatThrownBy(() -> new MachineCapacity(99).requireMemory(List.of(part("kafka", "a", STAYS_UP))))
                .hasMessageContaining("about 100 MB, and 99 MB are free");
    }

    private void bringUp(StackProcess... parts) {
        folder.save(folder.state().orElseGet(StackState::fresh));
        supervisor.bringUp(List.of(parts));
    }

    private ProcessId id(String name) {
        return folder.running(name).orElseThrow().id();
    }

    private StackProcess part(String name, String setup, String script) {
        Readiness ready = new Readiness.Logs("ready");
        Launch launch = new Launch(name, List.of("sh", "-c", script), Map.of(), folder.dir(), folder.log(name));
        return new StackProcess(name, List.of(), 100, setup, ready, () -> {
            try {
                return launch.start(ready, Lifetime.THIS_JVM);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private int tipoff(String... arguments) {
        PrintWriter writer = new PrintWriter(output, true);
        return Tipoff.commandLine()
                .setOut(writer)
                .setErr(writer)
                .execute(Stream.concat(
                                Stream.of(arguments),
                                Stream.of("--data", folder.dir().toString()))
                        .toArray(String[]::new));
    }
}

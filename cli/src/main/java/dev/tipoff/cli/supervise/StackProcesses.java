package dev.tipoff.cli.supervise;

import dev.tipoff.cli.inbox.InboxProcess;
import dev.tipoff.servers.local.Installation;
import dev.tipoff.servers.local.LocalProgram;
import dev.tipoff.servers.local.LocalServer;
import dev.tipoff.servers.local.Program;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.process.Folders;
import dev.tipoff.servers.process.Jvm;
import dev.tipoff.servers.process.Launch;
import dev.tipoff.servers.process.Lifetime;
import dev.tipoff.servers.process.Readiness;
import dev.tipoff.servers.process.RunningProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a stack is made of. */
public record StackProcesses(StackFolder folder, StackState state) {
    private static final String INBOX = "inbox";

    static final List<String> SERVERS =
            List.of(ServerKind.KAFKA.id(), ServerKind.ELASTICSEARCH.id(), ServerKind.CASSANDRA.id(), INBOX);
    static final List<String> PROGRAMS =
            Arrays.stream(Program.values()).map(Program::id).toList();
    public static final List<String> NAMES =
            Stream.concat(SERVERS.stream(), PROGRAMS.stream()).toList();

    List<StackProcess> all() {
        Ports ports = state.ports();
        return List.of(
                part(server(ServerKind.KAFKA, ports.kafka()), 350),
                part(elasticsearch(), 700),
                part(server(ServerKind.CASSANDRA, ports.cassandra()), 550),
                inbox(),
                service(Program.PERCOLATOR_SERVICE),
                service(Program.NOTIFIER_SERVICE),
                program(Program.WINDOW_RUNNER, List.of(), "schedule"));
    }

    public LocalServer elasticsearch() {
        return server(ServerKind.ELASTICSEARCH, state.ports().elasticsearch());
    }

    LocalProgram program(Program program) {
        String name = program.id();
        return new LocalProgram(
                program, state.choices().build(), state.settings(program), folder.home(name), folder.log(name));
    }

    private LocalServer server(ServerKind kind, int port) {
        return new LocalServer(kind, folder.home(kind.id()), port, port + 1, folder.log(kind.id()));
    }

    private static StackProcess part(LocalServer server, int megabytes) {
        List<Integer> ports = List.of(server.port(), server.peerPort());
        return new StackProcess(
                server.kind().id(),
                ports,
                megabytes,
                ports.toString(),
                server.readiness(),
                () -> server.start(Lifetime.DETACHED));
    }

    private StackProcess service(Program program) {
        return program(program, List.of(state.portOf(program)));
    }

    private StackProcess program(Program program, List<Integer> ports, String... arguments) {
        LocalProgram local = program(program);
        long builtAt =
                Installation.locate().launcher(program, local.build()).toFile().lastModified();
        return new StackProcess(
                program.id(),
                ports,
                local.build() == Program.Build.NATIVE ? 100 : 250,
                local.build() + " " + builtAt + " " + local.settings(),
                local.readiness(),
                () -> local.start(Lifetime.DETACHED, arguments));
    }

    private StackProcess inbox() {
        List<Integer> ports = List.of(state.ports().inboxSmtp(), state.ports().inboxPage());
        Readiness readiness = new Readiness.Answers(state.ports().inboxPage(), "/");
        return new StackProcess(INBOX, ports, 80, ports.toString(), readiness, () -> startInbox(ports, readiness));
    }

    private RunningProcess startInbox(List<Integer> ports, Readiness readiness) {
        Path home = folder.home(INBOX);
        Path jar = Installation.locate().commandJar();
        List<String> command = Jvm.command(INBOX, "-Xms16m", "-Xmx192m", "-XX:+UseSerialGC", Jvm.QUICK_START);
        command.addAll(List.of("-cp", "program/" + jar.getFileName(), InboxProcess.class.getName()));
        command.add(home.resolve("data").toString());
        ports.forEach(port -> command.add(port.toString()));
        try {
            Folders.copy(
                    jar.resolve("..").normalize(),
                    home.resolve("program"),
                    file -> file.toString().endsWith(".jar"));
            return new Launch(INBOX, command, Map.of(), home, folder.log(INBOX)).start(readiness, Lifetime.DETACHED);
        } catch (IOException e) {
            throw StackFolder.cannot("start the inbox in", home, e);
        }
    }
}

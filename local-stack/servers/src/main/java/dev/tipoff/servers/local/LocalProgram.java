package dev.tipoff.servers.local;

import dev.tipoff.servers.process.Folders;
import dev.tipoff.servers.process.Jvm;
import dev.tipoff.servers.process.Launch;
import dev.tipoff.servers.process.LaunchFailure;
import dev.tipoff.servers.process.Lifetime;
import dev.tipoff.servers.process.ProcessId;
import dev.tipoff.servers.process.Readiness;
import dev.tipoff.servers.process.RunningProcess;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * One instance of one of Tipoff's programs.
 *
 * @param settings passed in a file that only this user can read, since they hold secrets. A service needs
 *     {@code quarkus.http.port} among them
 * @param folder its own, for that file and the copy that it runs from. Instances that run at once need one each
 */
public record LocalProgram(Program program, Program.Build build, Map<String, String> settings, Path folder, Path log) {

    public LocalProgram {
        folder = folder.toAbsolutePath();
    }

    public Readiness readiness() {
        if (program == Program.WINDOW_RUNNER) {
            return new Readiness.Logs("Sweeping every");
        }
        int port = Integer.parseInt(settings.getOrDefault("quarkus.http.port", "8080"));
        return new Readiness.Answers(port, "/q/health/ready");
    }

    /** Returns before it is ready: see {@link RunningProcess#awaitReady()} and {@link RunningProcess#awaitExit}. */
    public RunningProcess start(Lifetime lifetime, String... arguments) {
        try {
            Path launcher = copyBuild();
            String location = writeSettings().toUri().toASCIIString().replace(",", "%2C");
            List<String> command = command(launcher, "-Dquarkus.config.locations=" + location);
            command.addAll(List.of(arguments));
            // The variable is for the drains that the runner starts.
            return new Launch(program.id(), command, Map.of("QUARKUS_CONFIG_LOCATIONS", location), folder, log)
                    .start(readiness(), lifetime);
        } catch (IOException e) {
            throw new LaunchFailure("Cannot start " + program.id() + " in " + folder + ": " + e, e);
        }
    }

    /** Every process that runs from this folder's copy, such as the drains of a runner that was killed. */
    public List<ProcessId> instances() {
        return ProcessHandle.allProcesses()
                .filter(process -> runsFromCopy(process.info()))
                .map(process -> ProcessId.of(process.pid()))
                .toList();
    }

    private boolean runsFromCopy(ProcessHandle.Info process) {
        List<String> arguments = List.of(process.arguments().orElse(new String[0]));
        int jar = arguments.indexOf("-jar") + 1;
        String launcher = jar > 0 && jar < arguments.size()
                ? arguments.get(jar)
                : process.command().orElse("");
        return launcher.startsWith(folder.resolve("program") + "/");
    }

    private List<String> command(Path launcher, String settingsOption) {
        if (build == Program.Build.NATIVE) {
            return new ArrayList<>(List.of(launcher.toString(), "-Xmx256m", settingsOption));
        }
        List<String> command = Jvm.command(program.id(), "-Xmx256m", "-XX:+UseSerialGC", settingsOption);
        if (program == Program.WINDOW_RUNNER) {
            command.add(1, Jvm.QUICK_START);
        }
        command.addAll(List.of("-jar", launcher.toString()));
        return command;
    }

    private Path copyBuild() throws IOException {
        Path built = Installation.locate().launcher(program, build);
        if (!Files.isRegularFile(built)) {
            throw new LaunchFailure(built + " is missing. Build it with: ./mvnw -DskipTests "
                    + (build == Program.Build.NATIVE ? "-Dnative " : "") + "-pl " + program.id() + " -am package");
        }
        Path name = built.getFileName();
        Path copy = folder.resolve("program");
        Folders.copy(
                built.resolve("..").normalize(),
                copy,
                file -> build == Program.Build.JVM || file.equals(name) || isSharedLibrary(file));
        return copy.resolve(name);
    }

    private static boolean isSharedLibrary(Path file) {
        return file.getNameCount() == 1 && file.toString().matches(".*\\.(so|dylib)");
    }

    private Path writeSettings() throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        StringWriter text = new StringWriter();
        properties.store(text, "Written at each start of " + program.id());
        Path file = folder.resolve("settings.properties");
        Folders.writePrivate(file, text.toString());
        return file;
    }
}

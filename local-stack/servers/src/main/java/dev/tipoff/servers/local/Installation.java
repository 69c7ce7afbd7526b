package dev.tipoff.servers.local;

import dev.tipoff.servers.process.LaunchFailure;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where the built artifacts are. A release archive has them at the same paths as a checkout, and no sources.
 *
 * @param root the folder of the {@code tipoff} script
 */
public record Installation(Path root) {

    /** The one that the system property {@code tipoff.root} names, else the one around the working directory. */
    public static Installation locate() {
        Path start = Path.of(System.getProperty("tipoff.root", "")).toAbsolutePath();
        for (Path dir = start; dir != null; dir = dir.getParent()) {
            if (Files.isDirectory(dir.resolve("local-stack/servers"))) {
                return new Installation(dir);
            }
        }
        throw new LaunchFailure("Tipoff's files are not in or above " + start + ". Name them with -Dtipoff.root=DIR.");
    }

    /** The folder with a server's {@code lib}. */
    public Path home(ServerKind kind) {
        return root.resolve("local-stack/servers/" + kind.id() + "/target/home");
    }

    /** The program's binary, or the jar to run, which needs the rest of its folder. */
    public Path launcher(Program program, Program.Build build) {
        Path target = root.resolve(program.id()).resolve("target");
        return switch (build) {
            case JVM -> target.resolve("quarkus-app/quarkus-run.jar");
            case NATIVE -> target.resolve(program.id());
        };
    }

    /** The {@code tipoff} command's jar, which needs the {@code lib} folder beside it. */
    public Path commandJar() {
        return root.resolve("cli/target/tipoff-cli.jar");
    }
}

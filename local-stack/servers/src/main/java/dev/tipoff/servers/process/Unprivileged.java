package dev.tipoff.servers.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * Elasticsearch refuses to run as root, so root runs it as {@code nobody}. That user cannot enter root's home or a
 * private temporary folder, and we do not open those up: a stand-in folder elsewhere takes the files, behind a link.
 */
public final class Unprivileged {
    private static final String NOBODY = "65534";
    private static final Path STAND_INS = Path.of("/var/lib/tipoff-local");

    public static final List<String> COMMAND_PREFIX =
            List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups");

    private Unprivileged() {}

    public static boolean isNeeded() {
        return new UnixSystem().getUid() == 0;
    }

    /** The real path of the folder, which first becomes a link to a stand-in if {@code nobody} cannot enter it. */
    public static Path reachable(Path folder, Lifetime lifetime) throws IOException {
        requireSetpriv();
        if (Files.isSymbolicLink(folder) && !Files.exists(folder)) {
            throw new LaunchFailure(folder + " links to " + Files.readSymbolicLink(folder)
                    + ", which is gone. Put that back, or delete the link to start with empty indices.");
        }
        open(Files.createDirectories(folder));
        if (canReach(folder)) {
            return folder.toRealPath();
        }
        Path standIn = open(Files.createTempDirectory(open(Files.createDirectories(STAND_INS)), "search-"));
        if (lifetime == Lifetime.THIS_JVM) {
            ExitWatchdog.deleteAtExit(standIn);
        }
        Folders.copy(folder, standIn);
        Folders.delete(folder);
        Files.createSymbolicLink(folder, open(standIn));
        return standIn;
    }

    /** This JDK, or a copy in the folder if it is out of reach, as SDKMAN's are. */
    public static Path reachableJdk(Path folder) throws IOException {
        if (canReach(Jvm.home().resolve("bin/java"))) {
            return Jvm.home();
        }
        Path copy = folder.resolve("program/jdk");
        Folders.copy(Jvm.home(), copy, file -> !file.startsWith("jmods"));
        return copy;
    }

    /** Lets {@code nobody} read the folder's program, and write to the named subfolders. */
    public static void grant(Path folder, List<String> writable) throws IOException {
        run(List.of("chmod", "-R", "a+rX", folder.resolve("program").toString()));
        for (String name : writable) {
            run(List.of(
                    "chown", "-hR", NOBODY + ":" + NOBODY, folder.resolve(name).toString()));
        }
    }

    public static void deleteStandIn(Path folder) throws IOException {
        if (Files.isSymbolicLink(folder)) {
            Path target = Files.readSymbolicLink(folder).normalize();
            if (STAND_INS.equals(target.getParent())) {
                Folders.delete(target);
            }
        }
    }

    private static void requireSetpriv() {
        try {
            run(asNobody("true"));
        } catch (IOException e) {
            throw new LaunchFailure(
                    "Elasticsearch does not run as root, and setpriv could not switch to the user nobody ("
                            + e.getMessage() + "). Run Tipoff as a plain user, or install util-linux.",
                    e);
        }
    }

    private static boolean canReach(Path path) throws IOException {
        Process test =
                new ProcessBuilder(asNobody("test", "-x", path.toRealPath().toString())).start();
        return test.onExit().join().exitValue() == 0;
    }

    private static Path open(Path folder) throws IOException {
        return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private static List<String> asNobody(String... command) {
        List<String> line = new ArrayList<>(COMMAND_PREFIX);
        line.addAll(List.of(command));
        return line;
    }

    private static void run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(output.strip());
        }
    }
}

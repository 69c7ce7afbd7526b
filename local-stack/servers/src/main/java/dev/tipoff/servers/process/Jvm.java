package dev.tipoff.servers.process;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The start of a child JVM's command line. */
public final class Jvm {
    /** Skips the optimising compiler: a far quicker start, for a lower top speed. */
    public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    /** Quicker still, for tests: it verifies no bytecode, and uses huge pages where the system has them. */
    public static final List<String> SHORT_LIVED = List.of(
            QUICK_START,
            "-XX:MetaspaceSize=200m",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseTransparentHugePages",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote");

    private Jvm() {}

    public static Path home() {
        return Path.of(System.getProperty("java.home"));
    }

    /** {@code java}, these options, and then the user's own from a variable such as {@code TIPOFF_KAFKA_OPTS}. */
    public static List<String> command(String name, String... options) {
        return command(home(), name, options);
    }

    public static List<String> command(Path javaHome, String name, String... options) {
        List<String> command = new ArrayList<>();
        command.add(javaHome.resolve("bin/java").toString());
        command.add("-XX:+ExitOnOutOfMemoryError");
        command.add("-XX:ReservedCodeCacheSize=240m");
        command.addAll(List.of(options));
        String own = System.getenv(optionsVariable(name));
        if (own != null && !own.isBlank()) {
            command.addAll(List.of(own.strip().split("\\s+")));
        }
        return command;
    }

    public static String optionsVariable(String name) {
        return "TIPOFF_" + name.toUpperCase(Locale.ROOT).replace('-', '_') + "_OPTS";
    }

    /** Elasticsearch 7 and Cassandra 5 need the security manager, which later JDKs have lost. */
    public static void requireSuitableForServers() {
        int version = Runtime.version().feature();
        if (version != 17 && version != 21) {
            throw new LaunchFailure("The local servers need JDK 17 or 21, and this is JDK " + version + " (" + home()
                    + "). Install one of those, and point JAVA_HOME at it.");
        }
    }
}

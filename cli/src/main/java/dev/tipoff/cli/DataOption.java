package dev.tipoff.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** {@code --data DIR}, which every command takes. */
public final class DataOption {
    @Option(names = "--data", paramLabel = "DIR", description = "The local stack's folder (default: .tipoff).")
    private Path dir = Path.of(".tipoff");

    /** The folder, as an absolute path. It need not exist. */
    public Path dir() {
        return dir.toAbsolutePath().normalize();
    }
}

package dev.tipoff.cli.client;

import dev.tipoff.cli.Failure;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** A file that a command was given, or {@code -} for standard input. One that is not there is a {@link Failure}. */
record FileArgument(String argument) {
    private static final String STANDARD_INPUT = "-";

    FileArgument {
        if (!argument.equals(STANDARD_INPUT)) {
            checkExists(argument);
        }
    }

    String name() {
        return argument.equals(STANDARD_INPUT) ? "stdin" : argument;
    }

    String place(long line) {
        return name() + ", line " + line;
    }

    InputStream open() throws IOException {
        return argument.equals(STANDARD_INPUT) ? System.in : new FileInputStream(argument);
    }

    private static void checkExists(String file) {
        Path path;
        try {
            path = Path.of(file);
        } catch (InvalidPathException e) {
            throw new Failure(file + ": This name cannot be used in the current locale. Set LC_ALL=C.UTF-8.", e);
        }
        if (!Files.exists(path)) {
            throw new Failure(file + ": There is no such file.");
        }
        if (Files.isDirectory(path)) {
            throw new Failure(file + ": This is a folder. Name the files in it.");
        }
    }
}

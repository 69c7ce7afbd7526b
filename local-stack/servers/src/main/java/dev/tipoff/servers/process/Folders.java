package dev.tipoff.servers.process;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Whole-folder operations that the JDK lacks. */
public final class Folders {
    private Folders() {}

    /** Replaces {@code target} with a copy of {@code source}. */
    public static void copy(Path source, Path target) throws IOException {
        copy(source, target, relative -> true);
    }

    /** Replaces {@code target} with a copy of the files of {@code source} whose relative paths are wanted. */
    public static void copy(Path source, Path target, Predicate<Path> wanted) throws IOException {
        delete(target);
        Files.createDirectories(target);
        try (Stream<Path> tree = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                Path relative = source.relativize(file);
                if (wanted.test(relative)) {
                    Files.createDirectories(target.resolve(relative).getParent());
                    Files.copy(file, target.resolve(relative));
                }
            }
        }
    }

    /** Deletes a folder, if it exists. Links are removed, never followed. */
    public static void delete(Path folder) throws IOException {
        if (!Files.exists(folder, NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }

    /** Writes a file that only its owner can read. Readers see the old content or the new, never a part. */
    public static void writePrivate(Path file, String content) throws IOException {
        Path draft = Files.createTempFile(
                file.toAbsolutePath().getParent(),
                null,
                null,
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        Files.writeString(draft, content);
        Files.move(draft, file, ATOMIC_MOVE);
    }
}

package dev.tipoff.delivery.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.BrandSettings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of {@code tipoff.brand.folder}. They are read when a program starts. */
public class BrandFolder {

    private final Optional<Path> root;

    BrandFolder(BrandSettings settings) {
        this.root = settings.folder().map(Path::of);
        if (root.isPresent() && !Files.isDirectory(root.get())) {
            throw new BadInput("tipoff.brand.folder is " + root.get().toAbsolutePath() + ", which is not a folder.");
        }
    }

    public boolean isSet() {
        return root.isPresent();
    }

    public Optional<byte[]> bytes(String name) {
        return root.map(folder -> folder.resolve(name))
                .filter(Files::isRegularFile)
                .map(BrandFolder::read);
    }

    /** UTF-8, with or without the byte order mark that some editors put first. */
    public Optional<String> text(String name) {
        return bytes(name).map(bytes -> {
            try {
                return UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(bytes))
                        .toString()
                        .replaceFirst("^\\x{FEFF}", "");
            } catch (CharacterCodingException e) {
                throw new BadInput(name + " in tipoff.brand.folder is not UTF-8. Save it in that encoding.");
            }
        });
    }

    /** The names of the files in one of its folders. */
    public List<String> list(String name) {
        Optional<Path> folder = root.map(path -> path.resolve(name)).filter(Files::isDirectory);
        if (folder.isEmpty()) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder.get())) {
            return files.filter(Files::isRegularFile)
                    .map(file -> String.valueOf(file.getFileName()))
                    .toList();
        } catch (IOException e) {
            throw unreadable(folder.get(), e);
        }
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static BadInput unreadable(Path path, IOException cause) {
        return new BadInput(path + " in tipoff.brand.folder cannot be read: " + cause);
    }
}

package dev.tipoff.delivery.brand;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.input.BadInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files of a {@code brand.folder}, by their paths within it. They are listed when a program starts. */
public final class BrandFolder {
    static final BrandFolder NONE = new BrandFolder("", new TreeMap<>());

    private final String setting;
    private final SortedMap<String, Path> files;

    private BrandFolder(String setting, SortedMap<String, Path> files) {
        this.setting = setting;
        this.files = files;
    }

    /** It leaves out what is hidden, such as the folders behind a Kubernetes volume's links. */
    static BrandFolder read(LayeredBrand.Setting<String> folder) {
        Path root = Path.of(folder.value());
        if (!Files.isDirectory(root)) {
            throw new BadInput(folder.name() + " is " + root.toAbsolutePath() + ", which is not a folder.");
        }
        SortedMap<String, Path> files = new TreeMap<>();
        try {
            add(root, "", files);
        } catch (IOException e) {
            throw new BadInput(folder.name() + " cannot be read: " + e);
        }
        return new BrandFolder(folder.name(), files);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(files.keySet());
    }

    public Optional<byte[]> bytes(String name) {
        return Optional.ofNullable(files.get(name)).map(file -> {
            try {
                return Files.readAllBytes(file);
            } catch (IOException e) {
                throw new BadInput(describe(name) + " cannot be read: " + e);
            }
        });
    }

    /** UTF-8, with or without the byte order mark that some editors put first. */
    Optional<String> text(String name) {
        return bytes(name).map(bytes -> {
            try {
                return UTF_8.newDecoder()
                        .decode(ByteBuffer.wrap(bytes))
                        .toString()
                        .replaceFirst("^\\x{FEFF}", "");
            } catch (CharacterCodingException e) {
                throw new BadInput(describe(name) + " is not UTF-8. Save it in that encoding.");
            }
        });
    }

    /** A file, as a message names it. */
    String describe(String name) {
        return name + " in " + setting;
    }

    private static void add(Path folder, String prefix, Map<String, Path> files) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "[!.]*")) {
            for (Path entry : entries) {
                String name = prefix + entry.getFileName();
                if (Files.isDirectory(entry) && Files.isReadable(entry)) {
                    add(entry, name + "/", files);
                } else if (Files.isRegularFile(entry)) {
                    files.put(name, entry);
                }
            }
        }
    }
}

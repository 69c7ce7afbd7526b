package dev.tipoff.core.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Mappings, CQL and other text that ships inside our jars. */
public final class Resources {

    private Resources() {}

    public static String text(Class<?> owner, String path) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

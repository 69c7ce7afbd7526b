package dev.tipoff.notifier.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.install.Resources;
import dev.tipoff.delivery.render.BrandFolder;
import jakarta.inject.Singleton;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The style sheets, scripts and images of the pages, all in memory. The brand folder's {@code assets} come first. */
@Singleton
class Assets {

    static final String PATH = "assets";

    private static final String HTMX = "/META-INF/resources/webjars/htmx.org/2.0.10/dist/htmx.min.js";

    private final Map<String, byte[]> files = new TreeMap<>();
    private final String version;

    Assets(BrandFolder folder) {
        for (String name : List.of("tipoff.css", "tipoff.js", "site.css")) {
            files.put(name, Resources.text(Assets.class, "/assets/" + name).getBytes(UTF_8));
        }
        files.put("htmx.js", Resources.text(Assets.class, HTMX).getBytes(UTF_8));
        for (String name : folder.list(PATH)) {
            if (!name.startsWith(".")) {
                folder.bytes(PATH + "/" + name).ifPresent(bytes -> files.put(name, bytes));
            }
        }
        this.version = Sha256.key(files.values().stream()
                        .map(bytes -> HexFormat.of().formatHex(Sha256.of(bytes)))
                        .toArray(String[]::new))
                .substring(0, 10);
    }

    /** Changes with the content of any of them. */
    String version() {
        return version;
    }

    Optional<byte[]> get(String name) {
        return Optional.ofNullable(files.get(name));
    }
}

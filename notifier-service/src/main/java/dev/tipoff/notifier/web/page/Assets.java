package dev.tipoff.notifier.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.install.Resources;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.delivery.brand.BrandFolder;
import dev.tipoff.delivery.brand.Editions;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The style sheets, scripts and images of the pages, all in memory. The brand folder's {@code assets} come first. */
@Singleton
class Assets {

    static final String PATH = "assets";

    private static final String HTMX = "/META-INF/resources/webjars/htmx.org/2.0.10/dist/htmx.min.js";

    /** Goes before a publication's name in a path, where the host does not say whose the asset is. */
    static final String OF_PUBLICATION = "@";

    /** @param version changes with the content of any of them */
    record Bundle(Map<String, byte[]> files, String version) {}

    private final Map<Publication, Bundle> bundles = new HashMap<>();

    Assets(Publications publications, Editions editions) {
        Map<String, byte[]> builtIn = new TreeMap<>();
        for (String name : List.of("tipoff.css", "tipoff.js", "site.css", "box.js", "embed.js")) {
            builtIn.put(name, Resources.text(Assets.class, "/assets/" + name).getBytes(UTF_8));
        }
        builtIn.put("htmx.js", Resources.text(Assets.class, HTMX).getBytes(UTF_8));
        publications
                .all()
                .forEach(each -> bundles.put(
                        each, bundle(builtIn, editions.usual(each).site().folder())));
    }

    Bundle of(Publication publication) {
        return requireNonNull(bundles.get(publication));
    }

    private static Bundle bundle(Map<String, byte[]> builtIn, BrandFolder folder) {
        Map<String, byte[]> files = new TreeMap<>(builtIn);
        folder.names().stream()
                .filter(name -> name.startsWith(PATH + "/"))
                .forEach(name -> files.put(
                        name.substring(PATH.length() + 1), folder.bytes(name).orElseThrow()));
        return new Bundle(
                files,
                Sha256.key(files.values().stream()
                                .map(bytes -> HexFormat.of().formatHex(Sha256.of(bytes)))
                                .toArray(String[]::new))
                        .substring(0, 10));
    }
}

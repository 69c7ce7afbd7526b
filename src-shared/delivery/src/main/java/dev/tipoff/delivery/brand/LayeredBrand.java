package dev.tipoff.delivery.brand;

import dev.tipoff.core.publication.BrandSettings;
import java.util.Optional;
import java.util.function.Function;

/**
 * A publication's {@code brand} settings over the install's.
 *
 * @param section where its own are, such as {@code tipoff.publications.daily.brand}
 */
record LayeredBrand(String section, BrandSettings own, BrandSettings install) {
    static final String OF_INSTALL = "tipoff.brand";

    /** @param name the one to mend, if the value is wrong */
    record Setting<T>(String name, T value) {}

    <T> Optional<Setting<T>> get(String key, Function<BrandSettings, Optional<T>> setting) {
        return setting.apply(own)
                .map(value -> new Setting<>(section + "." + key, value))
                .or(() -> setting.apply(install).map(value -> new Setting<>(OF_INSTALL + "." + key, value)));
    }
}

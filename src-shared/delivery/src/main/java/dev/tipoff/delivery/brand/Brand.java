package dev.tipoff.delivery.brand;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.BrandSettings;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The publisher, as a template sees it.
 *
 * @param color as it was set, for decoration
 * @param onLight the nearest shade of it that can be read on a light page, or under white text
 * @param onDark the same for a dark page
 */
@TemplateData
public record Brand(
        String name,
        @Nullable String logo,
        String color,
        String onLight,
        String onDark,
        @Nullable String homeUrl,
        @Nullable String postalAddress,
        @Nullable String privacyUrl) {

    static Brand of(LayeredBrand settings, String senderName) {
        Color color = settings.get("color", BrandSettings::color)
                .map(set -> Color.parse(set.name(), set.value()))
                .orElse(Color.USUAL);
        return new Brand(
                OneLine.flatten(settings.get("name", BrandSettings::name)
                        .map(LayeredBrand.Setting::value)
                        .orElse(senderName)),
                webAddress(settings.get("logo", BrandSettings::logo)),
                color.hex(),
                color.readableOn(Color.LIGHT_PAGE).hex(),
                color.readableOn(Color.DARK_PAGE).hex(),
                webAddress(settings.get("home-url", BrandSettings::homeUrl)),
                settings.get("postal-address", BrandSettings::postalAddress)
                        .map(set -> OneLine.flatten(set.value()))
                        .orElse(null),
                webAddress(settings.get("privacy-url", BrandSettings::privacyUrl)));
    }

    private static @Nullable String webAddress(Optional<LayeredBrand.Setting<URI>> url) {
        if (url.isPresent() && !Links.isWebAddress(url.get().value())) {
            throw new BadInput(url.get().name() + " must be an http or https URL with a host.");
        }
        return url.map(set -> set.value().toASCIIString()).orElse(null);
    }

    @Override
    public String toString() {
        return name;
    }
}

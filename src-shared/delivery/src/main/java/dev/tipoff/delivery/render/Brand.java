package dev.tipoff.delivery.render;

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

    static Brand of(BrandSettings settings, String senderName) {
        Color color = Color.parse(settings.color().orElse("#1749b3"));
        return new Brand(
                OneLine.flatten(settings.name().orElse(senderName)),
                webAddress("logo", settings.logo()),
                color.hex(),
                color.readableOn(Color.LIGHT_PAGE).hex(),
                color.readableOn(Color.DARK_PAGE).hex(),
                webAddress("home-url", settings.homeUrl()),
                settings.postalAddress().map(OneLine::flatten).orElse(null),
                webAddress("privacy-url", settings.privacyUrl()));
    }

    private static @Nullable String webAddress(String setting, Optional<URI> url) {
        if (url.isPresent() && !Links.isWebAddress(url.get())) {
            throw new BadInput("tipoff.brand." + setting + " must be an http or https URL with a host.");
        }
        return url.map(URI::toASCIIString).orElse(null);
    }

    @Override
    public String toString() {
        return name;
    }
}

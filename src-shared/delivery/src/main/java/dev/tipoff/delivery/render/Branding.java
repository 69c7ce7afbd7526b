package dev.tipoff.delivery.render;

import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.delivery.channel.mail.FromAddress;
import io.quarkus.qute.EngineBuilder;
import io.quarkus.qute.TemplateLocator;
import io.quarkus.qute.Variant;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.Reader;
import java.io.StringReader;
import java.util.Optional;

/** Gives the templates their {@link Brand}, and lets a file of the {@link BrandFolder} take a template's place. */
@Singleton
class Branding {

    @Produces
    @Singleton
    Brand brand(InstallSettings settings, FromAddress from) {
        return Brand.of(settings.brand(), from.name());
    }

    @Produces
    @Singleton
    BrandFolder folder(InstallSettings settings) {
        return new BrandFolder(settings.brand());
    }

    void preferOwnTemplates(@Observes EngineBuilder engine, BrandFolder folder) {
        engine.addLocator(new OwnTemplates(folder));
    }

    private record OwnTemplates(BrandFolder folder) implements TemplateLocator {

        @Override
        public int getPriority() {
            return DEFAULT_PRIORITY + 1;
        }

        @Override
        public Optional<TemplateLocation> locate(String id) {
            return folder.text(id).map(text -> new OwnTemplate(id, text));
        }
    }

    private record OwnTemplate(String id, String text) implements TemplateLocator.TemplateLocation {

        @Override
        public Reader read() {
            return new StringReader(text);
        }

        /** Values are escaped in every template that is not plain text. */
        @Override
        public Optional<Variant> getVariant() {
            return Optional.of(Variant.forContentType(id.endsWith(".txt") ? Variant.TEXT_PLAIN : Variant.TEXT_HTML));
        }
    }
}

package dev.tipoff.delivery.brand;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.publication.Publication;
import io.quarkus.qute.CompletedStage;
import io.quarkus.qute.Engine;
import io.quarkus.qute.EvalContext;
import io.quarkus.qute.NamespaceResolver;
import io.quarkus.qute.TemplateInstance;
import io.quarkus.qute.TemplateLocator;
import io.quarkus.qute.Variant;
import io.smallrye.mutiny.Uni;
import java.io.Reader;
import java.io.StringReader;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/**
 * One publication in one language: all that a page or a mail is written with. A template says {@code {words:key}} or
 * {@code {words:key(value)}}, and the result is escaped like any other text.
 */
public final class Edition {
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

    /** Prefers {@code mail/de/alert.txt} of the folder to its {@code mail/alert.txt}, and that to the built-in one. */
    private record OwnTemplates(BrandFolder folder, LanguageTag language) implements TemplateLocator {
        @Override
        public int getPriority() {
            return DEFAULT_PRIORITY + 1;
        }

        @Override
        public Optional<TemplateLocation> locate(String id) {
            return Stream.concat(
                            language.withParents().map(tag -> id.replaceFirst("/", "/" + tag + "/")), Stream.of(id))
                    .flatMap(name -> folder.text(name).stream())
                    .findFirst()
                    .map(text -> new OwnTemplate(id, text));
        }
    }

    private final Site site;
    private final Words words;
    private final Engine templates;

    Edition(Site site, Words words, Engine builtIn) {
        this.site = site;
        this.words = words;
        this.templates = builtIn.newBuilder()
                .addLocator(new OwnTemplates(site.folder(), words.language()))
                .addNamespaceResolver(NamespaceResolver.builder("words")
                        .resolveAsync(call -> say(words, call))
                        .build())
                .build();
    }

    public Site site() {
        return site;
    }

    public Publication publication() {
        return site.publication();
    }

    public Words words() {
        return words;
    }

    /** With its {@code brand}. */
    public TemplateInstance template(String id) {
        return requireNonNull(templates.getTemplate(id), id).data("brand", site.brand());
    }

    private static CompletionStage<Object> say(Words words, EvalContext call) {
        if (call.getParams().isEmpty()) {
            return CompletedStage.of(words.say(call.getName()));
        }
        return Each.map(call.getParams(), 1, value -> Uni.createFrom().completionStage(call.evaluate(value)))
                .<Object>map(values -> words.say(call.getName(), values.toArray()))
                .subscribeAsCompletionStage();
    }
}

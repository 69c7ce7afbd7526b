package dev.tipoff.notifier.http;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.delivery.brand.Editions;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The languages that a request asks for. */
@Singleton
public class RequestLanguage {
    private static final int MOST = 20;
    private final Editions editions;

    RequestLanguage(Editions editions) {
        this.editions = editions;
    }

    public static Optional<LanguageTag> named(HttpServerRequest request) {
        return Optional.ofNullable(request.getParam("lang")).flatMap(LanguageTag::read);
    }

    /** By {@code Accept-Language}, the favourite first. */
    public static Stream<LanguageTag> accepted(HttpServerRequest request) {
        String first = Stream.of(requireNonNullElse(request.getHeader("Accept-Language"), "*")
                        .split(","))
                .limit(MOST)
                .collect(Collectors.joining(","));
        try {
            return Locale.LanguageRange.parse(first).stream()
                    .filter(range -> range.getWeight() > 0)
                    .flatMap(range -> LanguageTag.read(range.getRange()).stream());
        } catch (IllegalArgumentException malformed) {
            return Stream.empty();
        }
    }

    /** For what the API says of a query or an address, which a site may show to its reader. It is English unless asked. */
    public Function<Message, String> of(HttpServerRequest request) {
        return editions.in(Publication.DEFAULT, Stream.concat(named(request).stream(), accepted(request)))
                .<Function<Message, String>>map(edition -> edition.words()::say)
                .orElse(Message::inEnglish);
    }
}

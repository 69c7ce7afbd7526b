package dev.tipoff.notifier.web.page;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.delivery.brand.Brand;
import dev.tipoff.delivery.brand.Edition;
import dev.tipoff.delivery.brand.Editions;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.http.PrivatePageHeaders;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.notifier.http.RequestLanguage;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Chooses a page's publication and language, and tells in plain words when a page cannot be served. */
@Singleton
@io.quarkus.runtime.Startup(2)
public class Pages {
    private static final Logger LOG = Logger.getLogger(Pages.class);
    private static final Pattern ORIGIN = Pattern.compile("https?://(\\*\\.)?[a-z0-9.-]+(:\\d+)?");

    private final Editions editions;
    private final Publications publications;
    private final PublicationHosts hosts;
    private final Assets assets;
    private final Links links;
    private final PageSettings settings;
    private final List<String> embedOrigins;

    Pages(
            Editions editions,
            Publications publications,
            PublicationHosts hosts,
            Assets assets,
            Links links,
            PageSettings settings) {
        this.editions = editions;
        this.publications = publications;
        this.hosts = hosts;
        this.assets = assets;
        this.links = links;
        this.settings = settings;
        this.embedOrigins = settings.embedOrigins().orElse(List.of()).stream()
                .map(Pages::origin)
                .toList();
    }

    /** Whatever goes wrong in the answer becomes a page. */
    public Uni<Response> serve(HttpServerRequest http, Function<PageRequest, Uni<Response>> answer) {
        PageRequest request = request(http);
        return Uni.createFrom()
                .<Response>deferred(() -> {
                    String named = requireNonNullElse(http.getParam("publication"), "");
                    if (publications.areDeclared() && !named.isBlank()) {
                        request.open(publications.find(named).orElseThrow(PageError.Kind.NO_PAGE::raise), null);
                    }
                    return answer.apply(request);
                })
                .onFailure()
                .recoverWithUni(failure -> {
                    PageError.Kind kind = kindOf(failure);
                    return request.respond(
                            kind.status,
                            request.notice("trouble_" + kind.name().toLowerCase(Locale.ROOT))
                                    .data(
                                            "offerLink",
                                            Set.of(
                                                            PageError.Kind.BAD_LINK,
                                                            PageError.Kind.OLD_LINK,
                                                            PageError.Kind.NO_PAGE,
                                                            PageError.Kind.SHARED)
                                                    .contains(kind))
                                    .data(
                                            "offerSubscribe",
                                            kind == PageError.Kind.OLD_CONFIRMATION || kind == PageError.Kind.NO_PAGE));
                });
    }

    /** As its host and its browser have it. */
    public PageRequest request(HttpServerRequest http) {
        Publication ofHost = hosts.of(http);
        return new PageRequest(http, this, ofHost, edition(http, ofHost, null));
    }

    /** The operators' pages are in English alone. */
    public PageRequest forOperators(HttpServerRequest http) {
        return new PageRequest(
                http, this, hosts.of(http), editions.of(Publication.DEFAULT, Stream.of(new LanguageTag("en"))));
    }

    public boolean canEmbed() {
        return !embedOrigins.isEmpty();
    }

    public boolean canSubscribe() {
        return settings.subscribe();
    }

    Edition edition(HttpServerRequest http, Publication publication, @Nullable LanguageTag locale) {
        if (publications.find(publication.name()).isEmpty()) {
            throw PageError.Kind.NO_PAGE.raise();
        }
        return named(http, publication)
                .or(() -> editions.in(publication, Stream.ofNullable(locale)))
                .or(() -> ofBrowser(http, publication))
                .orElseGet(() -> usual(publication));
    }

    Optional<Edition> named(HttpServerRequest http, Publication publication) {
        return editions.in(publication, RequestLanguage.named(http).stream());
    }

    Optional<Edition> ofBrowser(HttpServerRequest http, Publication publication) {
        return editions.followsBrowsers(publication)
                ? editions.in(publication, RequestLanguage.accepted(http))
                : Optional.empty();
    }

    Edition usual(Publication publication) {
        return editions.usual(publication);
    }

    Collection<Edition> offered(Publication publication) {
        return editions.followsBrowsers(publication) ? editions.all(publication) : List.of();
    }

    public String root(HttpServerRequest http) {
        return root(hosts.of(http));
    }

    String root(Publication publication) {
        return links.base(publication).getRawPath();
    }

    String assetVersion(Publication publication) {
        return assets.of(publication).version();
    }

    String policy(Brand brand, boolean embedded) {
        String logoOrigin = Optional.ofNullable(brand.logo())
                .map(logo -> " " + URI.create(logo).resolve("/"))
                .orElse("");
        return "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline';"
                + " font-src 'self'; img-src 'self' data:" + logoOrigin
                + "; form-action 'self'; base-uri 'none'; frame-ancestors "
                + (embedded && canEmbed() ? String.join(" ", embedOrigins) : "'none'");
    }

    public static Response redirect(String path) {
        return unshared(Response.status(Response.Status.SEE_OTHER))
                .header("Location", path)
                .build();
    }

    public static Response.ResponseBuilder unshared(Response.ResponseBuilder response) {
        return PrivatePageHeaders.headers(response).header("Cache-Control", "no-store");
    }

    private static PageError.Kind kindOf(Throwable failure) {
        if (failure instanceof PageError error) {
            return error.kind();
        }
        if (failure instanceof Outage) {
            return PageError.Kind.UNAVAILABLE;
        }
        if (failure instanceof ProblemException refusal && refusal.kind() == Problem.Kind.TOO_LARGE) {
            return PageError.Kind.TOO_LARGE;
        }
        if (failure instanceof BadInput) {
            return PageError.Kind.BAD_REQUEST;
        }
        LOG.error("A page failed", failure);
        return PageError.Kind.FAILED;
    }

    private static String origin(String setting) {
        String origin = setting.strip().replaceFirst("/+$", "").toLowerCase(Locale.ROOT);
        if (!ORIGIN.matcher(origin).matches()) {
            throw new BadInput("tipoff.pages.embed-origins has " + Text.quote(setting)
                    + ". Give origins with no path, such as https://www.example.org.");
        }
        return origin;
    }
}

package dev.tipoff.notifier.web.page;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.render.Brand;
import dev.tipoff.notifier.http.PrivatePageHeaders;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import io.quarkus.qute.Engine;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/**
 * Serves the pages that include {@code pages/frame.html}, and tells in plain words when that cannot be done. The frame
 * takes a {@code title}, and {@code wide} for a page that needs more than a column of text.
 */
@Singleton
@io.quarkus.runtime.Startup(2)
public class Pages {

    private static final Logger LOG = Logger.getLogger(Pages.class);

    private final Engine templates;
    private final Words words;
    private final Brand brand;
    private final Assets assets;
    private final Links links;
    private final PageSettings settings;
    private final String policy;

    Pages(Engine templates, Words words, Brand brand, Assets assets, Links links, PageSettings settings) {
        this.templates = templates;
        this.words = words;
        this.brand = brand;
        this.assets = assets;
        this.links = links;
        this.settings = settings;
        String logoOrigin = Optional.ofNullable(brand.logo())
                .map(logo -> " " + URI.create(logo).resolve("/"))
                .orElse("");
        this.policy = "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline';"
                + " font-src 'self'; img-src 'self' data:" + logoOrigin
                + "; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    }

    /** @param page the page for a token, or nothing where the token is not valid */
    public Uni<Response> serve(Optional<Uni<TemplateInstance>> page) {
        return serve(() -> page.orElseThrow(PageError.Kind.BAD_LINK::raise).chain(filled -> respond(200, filled)));
    }

    /** Whatever goes wrong in the answer becomes a page. */
    public Uni<Response> serve(Supplier<Uni<Response>> answer) {
        return Uni.createFrom().<Response>deferred(answer::get).onFailure().recoverWithUni(failure -> {
            PageError.Kind kind = kindOf(failure);
            String key = "trouble_" + kind.name().toLowerCase(Locale.ROOT);
            return respond(
                    kind.status,
                    notice(words.say(key), words.say(key + "_text"))
                            .data("offerLink", kind == PageError.Kind.BAD_LINK || kind == PageError.Kind.OLD_LINK)
                            .data("offerSubscribe", kind == PageError.Kind.OLD_CONFIRMATION));
        });
    }

    public TemplateInstance notice(String title, String text) {
        return template("notice").data("title", title).data("text", text);
    }

    public Uni<Response> respond(int status, TemplateInstance page) {
        return page.data("brand", brand)
                .data("root", links.root())
                .data("assetVersion", assets.version())
                .data("canSubscribe", settings.subscribe())
                .createUni()
                .map(html -> unshared(Response.status(status))
                        .type("text/html;charset=UTF-8")
                        .header("Content-Security-Policy", policy)
                        .entity(html)
                        .build());
    }

    /** @param name of a file under {@code templates/pages}, without its ending */
    public TemplateInstance template(String name) {
        return requireNonNull(templates.getTemplate("pages/" + name + ".html"), name)
                .instance();
    }

    /** A page whose title has the key {@code NAME_title}. */
    public TemplateInstance page(String name) {
        return template(name).data("title", words.say(name + "_title"));
    }

    /** Answers a request for mail in the words {@code FORM_sent}, which are the same whatever becomes of it. */
    public Uni<Response> sent(boolean accepted, String form, String address) {
        if (!accepted) {
            throw PageError.Kind.TOO_MANY.raise();
        }
        return respond(
                200,
                template("sent")
                        .data("title", words.say(form + "_sent"))
                        .data("text", words.say(form + "_sent_text", address)));
    }

    /** After a change, so that reloading the page does not repeat it. */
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
}

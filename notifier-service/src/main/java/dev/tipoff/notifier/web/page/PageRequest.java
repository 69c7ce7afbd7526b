package dev.tipoff.notifier.web.page;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.delivery.brand.Edition;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.messaging.records.SignUpRequest;
import io.quarkus.qute.TemplateData;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request for a page: whose it is, in which language, and how to answer. It begins with what the request itself says,
 * and a signed link then tells it better. The frame of a page takes a {@code title}, and {@code wide} for more than a column.
 */
public final class PageRequest {
    /** One of the languages that a page can be had in. */
    @TemplateData
    public record LanguageChoice(String tag, String name, String link, boolean chosen) {}

    private final HttpServerRequest http;
    private final Pages pages;
    private final Publication ofHost;
    private volatile Edition edition;
    private volatile boolean embedded;

    PageRequest(HttpServerRequest http, Pages pages, Publication ofHost, Edition edition) {
        this.http = http;
        this.pages = pages;
        this.ofHost = ofHost;
        this.edition = edition;
    }

    /** @param locale the subscriber's, which counts after {@code ?lang=} and before the browser's */
    public void open(Publication publication, @Nullable LanguageTag locale) {
        edition = pages.edition(http, publication, locale);
    }

    /** For the subscribe box, which the publisher's pages may frame. */
    public void embed() {
        embedded = true;
    }

    public HttpServerRequest http() {
        return http;
    }

    public Publication publication() {
        return edition.publication();
    }

    public Edition edition() {
        return edition;
    }

    public Words words() {
        return edition.words();
    }

    /** Nothing where the page is in the publication's language for want of another. */
    public SignUpRequest.@Nullable PageLanguage chosenLanguage() {
        boolean named = namedLanguage().isPresent();
        return named || pages.ofBrowser(http, publication()).isPresent()
                ? new SignUpRequest.PageLanguage(words().language().value(), named)
                : null;
    }

    /** @param id under {@code templates}, with its ending */
    public TemplateInstance template(String id) {
        return edition.template(id);
    }

    /** {@code pages/NAME.html}, whose title has the key {@code NAME_title}. */
    public TemplateInstance page(String name) {
        return page(name, words().say(name + "_title"));
    }

    public TemplateInstance page(String name, String title) {
        return template("pages/" + name + ".html").data("title", title);
    }

    /** In the words {@code KEY} and {@code KEY_text}. */
    public TemplateInstance notice(String key) {
        return page("notice", words().say(key)).data("text", words().say(key + "_text"));
    }

    /** Answers a request for mail in the words {@code FORM_sent}, which are the same whatever becomes of it. */
    public TemplateInstance sent(String form, String address) {
        return page("sent", words().say(form + "_sent")).data("text", words().say(form + "_sent_text", address));
    }

    /** The path of one of the pages that take no token, such that it opens in this publication and language. */
    public String path(String page) {
        List<String> kept = new ArrayList<>();
        if (!publication().equals(ofHost)) {
            kept.add("publication=" + publication().name());
        }
        if (namedLanguage().isPresent()
                || !words().language()
                        .equals(pages.ofBrowser(http, publication())
                                .orElseGet(() -> pages.usual(publication()))
                                .words()
                                .language())) {
            kept.add("lang=" + words().language().value());
        }
        return root() + "/" + page + (kept.isEmpty() ? "" : "?" + String.join("&", kept));
    }

    /** A path under a signed link, with the language that this request named. */
    public String keepingLanguage(String path) {
        return path
                + namedLanguage()
                        .map(tag -> (path.contains("?") ? "&" : "?") + "lang=" + tag)
                        .orElse("");
    }

    /** Each with the address of this page in that language. There are none for a publication that speaks one alone. */
    public List<LanguageChoice> languages() {
        String others = Stream.of(requireNonNullElse(http.query(), "").split("&"))
                .filter(pair -> !pair.isEmpty() && !pair.startsWith("lang="))
                .map(pair -> pair + "&")
                .collect(Collectors.joining());
        return pages.offered(publication()).stream()
                .map(Edition::words)
                .map(each -> new LanguageChoice(
                        each.language().value(),
                        each.say("language_name"),
                        "?" + others + "lang=" + each.language().value(),
                        each.language().equals(words().language())))
                .toList();
    }

    public Uni<Response> respond(int status, TemplateInstance page) {
        return page.data("root", root())
                .data(
                        "assets",
                        root() + "/" + Assets.PATH
                                + (publication().equals(ofHost)
                                        ? ""
                                        : "/" + Assets.OF_PUBLICATION
                                                + publication().name()))
                .data("assetVersion", pages.assetVersion(publication()))
                .data("canSubscribe", pages.canSubscribe())
                .data("embedded", embedded)
                .data("subscribePath", path(embedded ? Links.EMBED : Links.SUBSCRIBE))
                .data("linkPath", path(Links.MANAGE))
                .data("lang", keepingLanguage(""))
                .data("andLang", keepingLanguage("").replace('?', '&'))
                .createUni()
                .map(html -> Pages.unshared(Response.status(status))
                        .type("text/html;charset=UTF-8")
                        .header("Content-Language", words().language().value())
                        .header(
                                "Content-Security-Policy",
                                pages.policy(edition.site().brand(), embedded))
                        .entity(html)
                        .build());
    }

    /** After a change, so that reloading the page does not repeat it. */
    public Response redirect(String path) {
        return Pages.redirect(keepingLanguage(path));
    }

    private String root() {
        return pages.root(publication());
    }

    private Optional<String> namedLanguage() {
        return pages.named(http, publication())
                .map(named -> named.words().language().value());
    }
}

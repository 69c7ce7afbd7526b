package dev.tipoff.notifier.web.feed;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.delivery.brand.Edition;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.http.PrivatePageHeaders;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import dev.tipoff.search.articles.ArticleSearch;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirements;

/** The newest articles that an alert has matched, as they are now. */
@Path("/" + Links.FEED + "/{token}")
@PermitAll
public class FeedResource {

    private static final int ENTRIES = 50;

    /** XML has no way to write these, not even as a reference. */
    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

    private final Pages pages;
    private final Visitors visitors;
    private final Links links;
    private final ReadersAlerts alerts;
    private final ArticleSearch search;

    FeedResource(Pages pages, Visitors visitors, Links links, ReadersAlerts alerts, ArticleSearch search) {
        this.pages = pages;
        this.visitors = visitors;
        this.links = links;
        this.alerts = alerts;
        this.search = search;
    }

    @GET
    @Operation(operationId = "getAlertFeed", summary = "Read the newest matches of the token's alert")
    @SecurityRequirements
    @APIResponse(
            responseCode = "200",
            description = "The feed, with an ETag",
            content = @Content(mediaType = "application/atom+xml", schema = @Schema(implementation = String.class)))
    @APIResponse(responseCode = "304", description = "The feed has not changed")
    @APIResponse(responseCode = "404", description = "The token is not valid")
    @APIResponse(responseCode = "410", description = "The alert has been deleted")
    public Uni<Response> get(
            @PathParam("token") String token,
            @HeaderParam("If-None-Match") @Schema(implementation = String.class) List<String> known,
            @Context HttpServerRequest http) {
        PageRequest request = pages.request(http);
        return links.alertFeed(token)
                .map(feed -> alerts.find(List.of(feed.subscriberId()), feed.alertId())
                        .chain(found -> found.map(
                                        alert -> visitors.readAs(request, alert.publication(), alert.subscriberId())
                                                .chain(() -> render(alert, request.edition()))
                                                .map(xml -> respond(xml, known)))
                                .orElseGet(() -> refuse(410, request.words().say("feed_deleted")))))
                .orElseGet(() -> refuse(404, request.words().say("feed_unknown")))
                .onFailure(PageError.class)
                .recoverWithUni(() -> refuse(404, request.words().say("feed_unknown")));
    }

    private Uni<String> render(Alert alert, Edition edition) {
        Uni<List<ArticleSearch.Matched>> matches = alert.isActive()
                ? search.latest(alert, ENTRIES)
                : Uni.createFrom().item(List.of());
        return matches.chain(found -> edition.template("feed/atom.xml")
                        .data("feed", AtomView.of(alert, found, links.toFeed(alert), edition))
                        .createUni())
                .map(xml -> NOT_XML.matcher(xml).replaceAll(Character.toString(0xFFFD)));
    }

    /** There is no Last-Modified: a retraction changes a feed, and leaves no later time in it. */
    private static Response respond(String xml, List<String> known) {
        String tag = '"' + Sha256.key(xml) + '"';
        // Also finds the tag in a list, or made weak by a proxy that compresses.
        boolean unchanged = known.stream()
                .anyMatch(tags -> tags.contains(tag) || tags.strip().equals("*"));
        return PrivatePageHeaders.headers(
                        unchanged ? Response.notModified() : Response.ok(xml, "application/atom+xml;charset=UTF-8"))
                .header("ETag", tag)
                .header("Cache-Control", "private, no-cache")
                .header("Content-Security-Policy", "default-src 'none'")
                .build();
    }

    private static Uni<Response> refuse(int status, String why) {
        return Uni.createFrom()
                .item(Response.status(status)
                        .type("text/plain;charset=UTF-8")
                        .header("Cache-Control", "no-store")
                        .entity(why + "\n")
                        .build());
    }
}

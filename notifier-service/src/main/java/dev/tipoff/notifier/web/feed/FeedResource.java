package dev.tipoff.notifier.web.feed;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.render.Brand;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.http.PrivatePageHeaders;
import dev.tipoff.search.articles.ArticleSearch;
import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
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

    private final Template template;
    private final Links links;
    private final ReadersAlerts alerts;
    private final ArticleSearch search;
    private final Brand brand;
    private final FieldLabels labels;

    FeedResource(
            @Location("feed/atom.xml") Template template,
            Links links,
            ReadersAlerts alerts,
            ArticleSearch search,
            Brand brand,
            FieldLabels labels) {
        this.labels = labels;
        this.template = template;
        this.links = links;
        this.alerts = alerts;
        this.search = search;
        this.brand = brand;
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
            @HeaderParam("If-None-Match") @Schema(implementation = String.class) List<String> known) {
        return links.alertFeed(token)
                .map(feed -> alerts.find(feed.subscriberId(), feed.alertId())
                        .chain(found -> found.map(
                                        alert -> render(alert, links.to(feed)).map(xml -> respond(xml, known)))
                                .orElseGet(() -> refuse(410, "This alert has been deleted."))))
                .orElseGet(() -> refuse(404, "There is no feed at this address. It may have been cut short."));
    }

    private Uni<String> render(Alert alert, String self) {
        Uni<List<ArticleSearch.Matched>> matches = alert.isActive()
                ? search.latest(alert, ENTRIES)
                : Uni.createFrom().item(List.of());
        return matches.chain(found -> template.data("feed", AtomView.of(alert, found, self, brand.name(), labels))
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

package dev.tipoff.notifier.api.seen;

import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.delivery.links.BadgeOwner;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.notifier.seen.Badge;
import dev.tipoff.store.seen.SeenSettings;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.OPTIONS;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.security.SecurityRequirements;
import org.jspecify.annotations.Nullable;

/** The badge for a script on the site's pages. The token stands in for the API key, and names one subscriber. */
@Path("/" + Links.BADGE + "/{token}")
@PermitAll
public class PageBadgeResource {

    private final Badge badge;
    private final Links links;
    private final Set<String> origins;
    private final Publications publications;

    PageBadgeResource(Badge badge, Links links, SeenSettings settings, Publications publications) {
        this.publications = publications;
        this.badge = badge;
        this.links = links;
        this.origins = settings.allowedOrigins().orElse(List.of()).stream()
                .map(origin -> origin.strip().replaceFirst("/+$", "").toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    @GET
    @Operation(operationId = "getOwnBadge", summary = "Count what the token's reader has not read")
    @SecurityRequirements
    public Uni<Badge.Answer> get(
            @PathParam("token") String token,
            @QueryParam("mode") @Schema(enumeration = {"count", "presence", "exact"}) @Nullable String mode,
            @QueryParam("publication") @Nullable String publication,
            HttpServerRequest request) {
        allow(request);
        BadgeOwner owner = owner(token);
        return badge.of(owner.subscriberId(), within(owner, publication), mode);
    }

    @DELETE
    @Operation(operationId = "clearOwnBadge", summary = "Mark everything as read for the token's reader")
    @SecurityRequirements
    public Uni<Void> clear(
            @PathParam("token") String token,
            @QueryParam("publication") @Nullable String publication,
            @Context HttpServerRequest request) {
        allow(request);
        BadgeOwner owner = owner(token);
        return badge.clear(owner.subscriberId(), within(owner, publication));
    }

    @OPTIONS
    @Operation(hidden = true)
    public Uni<Void> preflight(@Context HttpServerRequest request) {
        allow(request)
                .putHeader("Access-Control-Allow-Methods", "GET, DELETE")
                .putHeader("Access-Control-Max-Age", "7200");
        return Uni.createFrom().voidItem();
    }

    /** Set ahead of the answer, so that a script can read a refusal too. */
    private HttpServerResponse allow(HttpServerRequest request) {
        HttpServerResponse response =
                request.response().putHeader("Vary", "Origin").putHeader("Cache-Control", "no-store");
        String origin = request.getHeader("Origin");
        return origin != null && origins.contains(origin)
                ? response.putHeader("Access-Control-Allow-Origin", origin)
                : response;
    }

    /** A link that was signed for one publication stays with it. */
    private PublicationSet within(BadgeOwner owner, @Nullable String asked) {
        return Optional.ofNullable(owner.publication())
                .or(() -> publications.given(asked))
                .map(PublicationSet::of)
                .orElse(PublicationSet.ALL);
    }

    private BadgeOwner owner(String token) {
        return links.badgeOwner(token)
                .orElseThrow(() -> ProblemException.notFound(
                        "This badge link is not valid. POST /api/subscribers/{id}/links gives a new one."));
    }
}

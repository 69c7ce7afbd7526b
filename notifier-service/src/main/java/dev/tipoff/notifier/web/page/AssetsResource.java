package dev.tipoff.notifier.web.page;

import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.impl.MimeMapping;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Path("/" + Assets.PATH + "/{path: .+}")
@PermitAll
public class AssetsResource {

    private final Assets assets;
    private final Publications publications;
    private final PublicationHosts hosts;

    AssetsResource(Assets assets, Publications publications, PublicationHosts hosts) {
        this.hosts = hosts;
        this.publications = publications;
        this.assets = assets;
    }

    /** During a rollout an instance can be asked for another's version, and that answer must not be kept. */
    @GET
    public Uni<Response> get(
            @PathParam("path") String path, @QueryParam("v") @Nullable String version, HttpServerRequest request) {
        int slash = path.indexOf('/');
        Optional<Publication> named = path.startsWith(Assets.OF_PUBLICATION) && slash > 0
                ? publications.find(path.substring(1, slash))
                : Optional.empty();
        String name = named.isPresent() ? path.substring(slash + 1) : path;
        Assets.Bundle bundle = assets.of(named.orElseGet(() -> hosts.of(request)));
        byte[] content = Optional.ofNullable(bundle.files().get(name)).orElseThrow(NotFoundException::new);
        String type = Objects.requireNonNullElse(
                MimeMapping.getMimeTypeForFilename(name),
                name.endsWith(".woff2") ? "font/woff2" : "application/octet-stream");
        String caching = version == null
                ? "public, max-age=3600"
                : version.equals(bundle.version()) ? "public, max-age=31536000, immutable" : "no-store";
        return Uni.createFrom()
                .item(Response.ok(content, type.startsWith("text/") ? type + ";charset=UTF-8" : type)
                        .header("Cache-Control", caching)
                        .header("X-Content-Type-Options", "nosniff")
                        .build());
    }
}

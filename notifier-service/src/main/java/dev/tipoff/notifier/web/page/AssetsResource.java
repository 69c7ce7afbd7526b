package dev.tipoff.notifier.web.page;

import dev.tipoff.notifier.http.ProblemException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.impl.MimeMapping;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Path("/" + Assets.PATH + "/{name}")
@PermitAll
public class AssetsResource {

    private final Assets assets;

    AssetsResource(Assets assets) {
        this.assets = assets;
    }

    /** During a rollout an instance can be asked for another's version, and that answer must not be kept. */
    @GET
    public Uni<Response> get(@PathParam("name") String name, @QueryParam("v") @Nullable String version) {
        byte[] content = assets.get(name).orElseThrow(() -> ProblemException.notFound("There is no such asset."));
        String type = Objects.requireNonNullElse(MimeMapping.getMimeTypeForFilename(name), "application/octet-stream");
        String caching = version == null
                ? "public, max-age=3600"
                : version.equals(assets.version()) ? "public, max-age=31536000, immutable" : "no-store";
        return Uni.createFrom()
                .item(Response.ok(content, type.startsWith("text/") ? type + ";charset=UTF-8" : type)
                        .header("Cache-Control", caching)
                        .header("X-Content-Type-Options", "nosniff")
                        .build());
    }
}

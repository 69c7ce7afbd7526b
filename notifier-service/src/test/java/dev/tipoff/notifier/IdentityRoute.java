package dev.tipoff.notifier;

import io.quarkus.security.identity.SecurityIdentity;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** A route that says nothing of who may call it, as a new one would. */
@Path("/test/identity")
public class IdentityRoute {
    private final SecurityIdentity identity;

    IdentityRoute(SecurityIdentity identity) {
        this.identity = identity;
    }

    @GET
    @Operation(hidden = true)
    public String name() {
        return identity.getPrincipal().getName();
    }
}

package dev.tipoff.notifier.auth;

import dev.tipoff.notifier.http.Problem;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.ForbiddenException;
import io.quarkus.security.UnauthorizedException;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives a request that Quarkus Security turns away its problem document, and says how to sign in. */
public class AuthProblems {
    /** A Basic password has too few rights for the API, and is as good as no key there. */
    @ServerExceptionMapper(ForbiddenException.class)
    public Response tooFewRights(UriInfo uri, RoutingContext request, ResourceInfo route) {
        if (!isForBrowsers(uri)
                && !request.request().getHeader(HttpHeaders.AUTHORIZATION).regionMatches(true, 0, "Bearer", 0, 6)) {
            return noKey(uri);
        }
        RolesAllowed needed = route.getResourceMethod().getAnnotation(RolesAllowed.class);
        String why = needed == null
                ? "may not use this route"
                : "lacks the scope " + String.join(" or ", needed.value()).replace(Scopes.PAGE, "");
        return Problem.Kind.FORBIDDEN
                .because(String.valueOf(Caller.of(request).forbidden(why).getMessage()))
                .response()
                .build();
    }

    @ServerExceptionMapper(UnauthorizedException.class)
    public Response noKey(UriInfo uri) {
        return refuse(
                uri,
                isForBrowsers(uri)
                        ? "Sign in with any user name and an API key as the password, or send the header Authorization: Bearer KEY."
                        : "Send an API key in the header Authorization: Bearer KEY.");
    }

    @ServerExceptionMapper(AuthenticationFailedException.class)
    public Response wrongKey(UriInfo uri) {
        return refuse(uri, "This API key is not one of tipoff.api.keys, nor of tipoff.api.clients.");
    }

    private static Response refuse(UriInfo uri, String detail) {
        return Problem.Kind.UNAUTHORIZED
                .because(detail)
                .response()
                .header(
                        HttpHeaders.WWW_AUTHENTICATE,
                        isForBrowsers(uri) ? "Basic realm=\"Tipoff\", charset=\"UTF-8\"" : "Bearer")
                .build();
    }

    private static boolean isForBrowsers(UriInfo uri) {
        return uri.getPath().startsWith("/status");
    }
}

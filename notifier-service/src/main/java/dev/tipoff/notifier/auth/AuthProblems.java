package dev.tipoff.notifier.auth;

import dev.tipoff.notifier.http.Problem;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.ForbiddenException;
import io.quarkus.security.UnauthorizedException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Gives a request that Quarkus Security turns away its problem document, and says how to sign in. */
public class AuthProblems {
    /** A Basic password has too few rights for the API, and is as good as no key there. */
    @ServerExceptionMapper({UnauthorizedException.class, ForbiddenException.class})
    public Response noKey(UriInfo uri) {
        return refuse(
                uri,
                isForBrowsers(uri)
                        ? "Sign in with any user name and an API key as the password, or send the header Authorization: Bearer KEY."
                        : "Send an API key in the header Authorization: Bearer KEY.");
    }

    @ServerExceptionMapper(AuthenticationFailedException.class)
    public Response wrongKey(UriInfo uri) {
        return refuse(uri, "This API key is not one of tipoff.api.keys.");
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

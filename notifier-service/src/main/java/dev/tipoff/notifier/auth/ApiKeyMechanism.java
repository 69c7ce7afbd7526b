package dev.tipoff.notifier.auth;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.security.credential.TokenCredential;
import io.quarkus.security.identity.IdentityProviderManager;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.identity.request.AuthenticationRequest;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import io.quarkus.vertx.http.runtime.security.ChallengeData;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticationMechanism;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes an API key from a request: as a bearer token, or as the password of HTTP Basic, which a browser can ask for. */
@Singleton
class ApiKeyMechanism implements HttpAuthenticationMechanism {
    static final String BEARER = "bearer";
    static final String BASIC = "basic";

    private static final Pattern HEADER = Pattern.compile("(?i)Bearer +(\\S+) *");

    @Override
    public Uni<SecurityIdentity> authenticate(RoutingContext context, IdentityProviderManager providers) {
        return credential(requireNonNullElse(context.request().getHeader(HttpHeaders.AUTHORIZATION), ""))
                .map(key -> providers
                        .authenticate(new TokenAuthenticationRequest(key))
                        .invoke(identity -> ((Caller) identity.getPrincipal()).attachTo(context)))
                .orElse(Uni.createFrom().nullItem());
    }

    /** For a path that an operator guards with {@code quarkus.http.auth.permission}. Routes have {@link AuthProblems}. */
    @Override
    public Uni<ChallengeData> getChallenge(RoutingContext context) {
        return Uni.createFrom().item(new ChallengeData(401, HttpHeaders.WWW_AUTHENTICATE, "Bearer"));
    }

    @Override
    public Set<Class<? extends AuthenticationRequest>> getCredentialTypes() {
        return Set.of(TokenAuthenticationRequest.class);
    }

    private static Optional<TokenCredential> credential(String header) {
        Matcher bearer = HEADER.matcher(header);
        return bearer.matches()
                ? Optional.of(new TokenCredential(bearer.group(1), BEARER))
                : BasicPassword.in(header).map(key -> new TokenCredential(key, BASIC));
    }
}

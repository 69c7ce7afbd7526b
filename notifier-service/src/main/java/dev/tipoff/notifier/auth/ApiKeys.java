package dev.tipoff.notifier.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.notifier.NotifierSettings;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.identity.AuthenticationRequestContext;
import io.quarkus.security.identity.IdentityProvider;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import io.quarkus.security.runtime.QuarkusPrincipal;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Gives each of {@code tipoff.api.keys} an identity, whose name is {@code key-} and the start of the key's SHA-256. */
@Singleton
@io.quarkus.runtime.Startup(1)
class ApiKeys implements IdentityProvider<TokenAuthenticationRequest> {
    private final List<byte[]> hashes;

    ApiKeys(NotifierSettings settings) {
        this.hashes = settings.apiKeys().orElse(List.of()).stream()
                .map(String::strip)
                .filter(key -> !key.isEmpty())
                .map(ApiKeys::hash)
                .toList();
        if (hashes.isEmpty()) {
            throw new BadInput(
                    "Set tipoff.api.keys to one or more random texts, such as the output of: openssl rand -hex 32");
        }
    }

    @Override
    public Class<TokenAuthenticationRequest> getRequestType() {
        return TokenAuthenticationRequest.class;
    }

    @Override
    public Uni<SecurityIdentity> authenticate(
            TokenAuthenticationRequest request, AuthenticationRequestContext context) {
        byte[] given = hash(request.getToken().getToken());
        if (hashes.stream().noneMatch(known -> MessageDigest.isEqual(known, given))) {
            return Uni.createFrom().failure(new AuthenticationFailedException());
        }
        boolean bearer = request.getToken().getType().equals(ApiKeyMechanism.BEARER);
        return Uni.createFrom()
                .item(QuarkusSecurityIdentity.builder()
                        .setPrincipal(
                                new QuarkusPrincipal("key-" + HexFormat.of().formatHex(given, 0, 4)))
                        .addRoles(bearer ? Set.of(Roles.API, Roles.STATUS) : Set.of(Roles.STATUS))
                        .build());
    }

    private static byte[] hash(String key) {
        return Sha256.of(key.getBytes(UTF_8));
    }
}

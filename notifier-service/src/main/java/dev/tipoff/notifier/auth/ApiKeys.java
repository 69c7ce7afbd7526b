package dev.tipoff.notifier.auth;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.notifier.NotifierSettings;
import io.quarkus.security.AuthenticationFailedException;
import io.quarkus.security.identity.AuthenticationRequestContext;
import io.quarkus.security.identity.IdentityProvider;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.security.identity.request.TokenAuthenticationRequest;
import io.quarkus.security.runtime.QuarkusSecurityIdentity;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each key its {@link Caller}. One of {@code tipoff.api.keys} has all rights, and the name {@code key-} and the start of its SHA-256. */
@Singleton
@io.quarkus.runtime.Startup(1)
class ApiKeys implements IdentityProvider<TokenAuthenticationRequest> {
    /** By the keys' hashes, so that the time of a look-up tells nothing of a key. */
    private final Map<String, Caller> callers = new HashMap<>();

    ApiKeys(NotifierSettings settings, Publications publications) {
        Set<String> all =
                Stream.concat(Scopes.ALL.stream(), Stream.of(Scopes.UNLIMITED)).collect(Collectors.toSet());
        hashes(settings.apiKeys().orElse(List.of()))
                .forEach(hash -> callers.put(hash, new Caller("key-" + hash.substring(0, 8), all, PublicationSet.ALL)));
        settings.apiClients().forEach((name, client) -> {
            Caller caller = caller(name, client, publications);
            for (String hash : hashes(client.keys())) {
                Caller other = callers.put(hash, caller);
                if (other != null) {
                    throw new BadInput(
                            "The clients " + name + " and " + other.name() + " have the same key. Give each its own.");
                }
            }
        });
        if (callers.isEmpty()) {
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
        Caller caller = callers.get(Sha256.hex(request.getToken().getToken()));
        if (caller == null) {
            return Uni.createFrom().failure(new AuthenticationFailedException());
        }
        boolean bearer = request.getToken().getType().equals(ApiKeyMechanism.BEARER);
        return Uni.createFrom()
                .item(QuarkusSecurityIdentity.builder()
                        .setPrincipal(caller)
                        .addRoles(bearer ? caller.scopes() : Set.of())
                        .addRoles(caller.scopes().stream()
                                .map(scope -> Scopes.PAGE + scope)
                                .collect(Collectors.toSet()))
                        .build());
    }

    private static Caller caller(String name, NotifierSettings.Client client, Publications publications) {
        String section = "tipoff.api.clients." + name;
        Set<String> scopes = client.scopes().stream()
                .map(scope -> scope.strip().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        for (String scope : scopes) {
            if (!Scopes.ALL.contains(scope)) {
                throw new BadInput(section + ".scopes has " + Text.quote(scope) + ". The scopes are: "
                        + String.join(", ", Scopes.ALL) + ".");
            }
        }
        PublicationSet reach = client.publications()
                .<PublicationSet>map(names -> new PublicationSet.Only(names.stream()
                        .map(each -> publications
                                .find(each)
                                .orElseThrow(() -> new BadInput(section + ": "
                                        + publications.unknown(each).getMessage())))
                        .collect(Collectors.toSet())))
                .orElse(PublicationSet.ALL);
        return new Caller(name, scopes, reach);
    }

    private static Set<String> hashes(List<String> keys) {
        return keys.stream()
                .map(String::strip)
                .filter(key -> !key.isEmpty())
                .map(Sha256::hex)
                .collect(Collectors.toSet());
    }
}

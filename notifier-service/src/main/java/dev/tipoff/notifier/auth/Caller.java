package dev.tipoff.notifier.auth;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import io.vertx.ext.web.RoutingContext;
import java.security.Principal;
import java.util.Optional;
import java.util.Set;

/**
 * Whoever holds a key.
 *
 * @param reach the publications whose articles and alerts it may see and change
 */
public record Caller(String name, Set<String> scopes, PublicationSet reach) implements Principal {

    /** For a route that needs a key. */
    public static Caller of(RoutingContext request) {
        return requireNonNull(request.get(Caller.class.getName()));
    }

    @Override
    public String getName() {
        return name;
    }

    /** As the consent history says who made a change. */
    public String how() {
        return "through the API, by " + name;
    }

    public Publication require(Publication publication) {
        if (!reach.has(publication)) {
            throw forbidden("has no rights in the publication " + publication.name());
        }
        return publication;
    }

    /** The one that a request asks for, or else all that the client has. */
    public PublicationSet within(Optional<Publication> asked) {
        return asked.map(this::require).map(PublicationSet::of).orElse(reach);
    }

    public ProblemException forbidden(String why) {
        return new ProblemException(Problem.Kind.FORBIDDEN, "The client " + name + " " + why + ".");
    }

    public void audit(String what) {
        Audit.log("The client " + name, what);
    }

    void attachTo(RoutingContext request) {
        request.put(Caller.class.getName(), this);
    }
}

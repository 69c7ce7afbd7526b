package dev.tipoff.core.publication;

import java.util.Set;

/** The publications that a request or a caller is kept to. */
public sealed interface PublicationSet {
    PublicationSet ALL = new All();

    /** Also those that are no longer declared. */
    record All() implements PublicationSet {}

    record Only(Set<Publication> publications) implements PublicationSet {}

    static PublicationSet of(Publication one) {
        return new Only(Set.of(one));
    }

    default boolean has(Publication publication) {
        return !(this instanceof Only only) || only.publications().contains(publication);
    }

    default boolean isAll() {
        return this instanceof All;
    }
}

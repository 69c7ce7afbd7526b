package dev.tipoff.core.publication;

import java.util.Set;

/** The publications that a request or a caller is kept to. */
public sealed interface PublicationSet {
    PublicationSet ALL = new All();

    /** Also those that are no longer declared. */
    record All() implements PublicationSet {
        @Override
        public boolean has(Publication publication) {
            return true;
        }

        @Override
        public boolean isAll() {
            return true;
        }
    }

    record Only(Set<Publication> publications) implements PublicationSet {
        @Override
        public boolean has(Publication publication) {
            return publications.contains(publication);
        }

        @Override
        public boolean isAll() {
            return false;
        }
    }

    static PublicationSet of(Publication one) {
        return new Only(Set.of(one));
    }

    boolean has(Publication publication);

    boolean isAll();
}

package dev.tipoff.core.stores;

import io.smallrye.mutiny.Uni;

/** What one store keeps to show that it belongs to an install. It is lost, and restored, along with the store's data. */
public interface StoreMark {

    /** Stores keep these names. */
    enum State {
        NONE,
        /** Other stores may still lack their marks. */
        CREATED,
        /** Every store has had a mark. */
        IN_USE;

        public static State parse(String stored) {
            return stored.isEmpty() ? NONE : valueOf(stored);
        }
    }

    Store store();

    /** A store that does not exist has none. */
    Uni<State> read();

    /** Creates the store if it does not exist. */
    Uni<Void> write(State state);
}

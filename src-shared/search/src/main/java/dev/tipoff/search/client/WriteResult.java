package dev.tipoff.search.client;

/** How one conditional write ended. */
public sealed interface WriteResult {

    record Done() implements WriteResult {}

    /** Somebody else wrote first. Read again, and decide again. */
    record Conflict() implements WriteResult {}

    record Failed(RuntimeException cause) implements WriteResult {}

    /** Whether the write was made, for a caller who has no other use for a failure than to pass it on. */
    default boolean orThrow() {
        if (this instanceof Failed failed) {
            throw failed.cause();
        }
        return this instanceof Done;
    }
}

package dev.tipoff.delivery.channel;

import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A written mail or webhook call. */
public interface OutgoingMessage {
    /** Gmail clips a mail at 102 KB. The rest is room for articles to be edited before a repeat. */
    int LARGEST_DIGEST = 95_000;

    /** No less than its bytes on the wire. */
    int size();

    /** The share of its destination's limit that it takes. A digest is cut until that is at most 1. */
    default double fill() {
        return (double) size() / LARGEST_DIGEST;
    }

    /** No send takes longer. */
    Duration timeout();

    /** Takes a place in its destination's rate. Where there is none just now, it gives the time at which to ask again. */
    default Uni<Optional<Instant>> reserveSend() {
        return Uni.createFrom().item(Optional.empty());
    }

    /** Completes once this message may be sent. */
    Uni<Turn> awaitTurn();

    /**
     * The same for a message that has been tried before. It gets no turn while a repeat would do more harm than good.
     *
     * @param firstDelay the shortest wait between two attempts
     */
    default Uni<Optional<Turn>> awaitRepeatTurn(Duration firstDelay) {
        return awaitTurn().map(Optional::of);
    }

    /** Whatever the other side does is a result. A destination that refuses for good has been shut by then. */
    Uni<SendResult> send();

    /** The same for a message that has used up an attempt before. */
    default Uni<SendResult> sendAfterRefusal() {
        return send();
    }
}

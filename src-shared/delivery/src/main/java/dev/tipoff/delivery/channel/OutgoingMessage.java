package dev.tipoff.delivery.channel;

import io.smallrye.mutiny.Uni;
import java.time.Duration;

/** A written mail or webhook call. */
public interface OutgoingMessage {

    /** No less than its bytes on the wire. */
    int size();

    /** No send takes longer. */
    Duration timeout();

    /** Completes once this message may be sent. */
    Uni<Turn> awaitTurn();

    /** Whatever the other side does is a result. A destination that refuses for good has been shut by then. */
    Uni<SendResult> send();
}

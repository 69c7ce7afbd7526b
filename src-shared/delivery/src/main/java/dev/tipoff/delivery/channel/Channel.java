package dev.tipoff.delivery.channel;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.messaging.records.DeliveryTask;
import io.smallrye.mutiny.Uni;
import java.time.Instant;

/**
 * One kind of destination: mail, or webhooks. All that differs between them is behind this interface.
 *
 * <p>{@link #address} gives a {@link MessageWriter}, which renders an {@link OutgoingMessage}, which is then sent.
 */
public interface Channel {
    Destination.Kind kind();

    /** Finds out whether the subscriber can be written to just now. */
    Uni<Recipient> address(String subscriberId);

    /** Whether {@code tipoff.immediate.max-per-hour} applies. */
    boolean hasBurstLimit();

    /** Whether a drain sends this channel's digests. If not, it claims them and queues them for the notifiers. */
    boolean isSentByDrains();

    /** Adds a message that the other side has accepted to the figures that are kept for each channel. */
    void countSent(DeliveryTask task, Instant at);
}

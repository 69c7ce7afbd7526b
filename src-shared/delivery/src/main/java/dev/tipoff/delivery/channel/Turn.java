package dev.tipoff.delivery.channel;

/** Leave to send one message. It may hold a connection, so it must be ended, once, whatever becomes of the send. */
public interface Turn {
    /** Holds nothing. */
    Turn FREE = () -> {};

    void end();
}

package dev.tipoff.store.relay;

/** The steps of a send, in their order. */
public enum SmtpStep {
    /** With the greeting, TLS and the login. */
    CONNECTION,
    SENDER,
    RECIPIENT,
    /** From DATA on. */
    CONTENT;

    public boolean isAfter(SmtpStep other) {
        return compareTo(other) > 0;
    }
}

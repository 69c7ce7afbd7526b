package dev.tipoff.core.flow;

import dev.tipoff.text.OneLine;

/** A server cannot do our work just now. That is never the fault of the work, which waits and is tried again. */
public final class Outage extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String server;
    private final boolean refusedLogin;

    private Outage(String server, String problem, boolean refusedLogin) {
        super(server + " " + problem, null, false, false);
        this.server = server;
        this.refusedLogin = refusedLogin;
    }

    /** @param server its kind and address, such as "Kafka at broker:9092" */
    public static Outage of(String server, String cause) {
        return new Outage(server, "is not available: " + OneLine.of(cause, 400), false);
    }

    public static Outage refusedLogin(String server, String cause) {
        return new Outage(server, "refused our credentials: " + OneLine.of(cause, 400), true);
    }

    public String server() {
        return server;
    }

    public boolean isRefusedLogin() {
        return refusedLogin;
    }
}

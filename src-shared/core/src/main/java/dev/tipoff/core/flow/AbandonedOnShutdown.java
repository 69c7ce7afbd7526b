package dev.tipoff.core.flow;

/** Work that a shutdown does not wait for. It has claimed nothing, so it is simply read again after the restart. */
public final class AbandonedOnShutdown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public AbandonedOnShutdown() {
        super("The process is stopping", null, false, false);
    }
}

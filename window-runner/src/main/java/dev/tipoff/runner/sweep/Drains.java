package dev.tipoff.runner.sweep;

import dev.tipoff.messaging.backlog.Backlog;
import java.util.Map;
import java.util.function.Supplier;

/** Where drains run. Its methods block. */
interface Drains {

    /** Runs a whole sweep, alone if {@link #start} could not tell that another has got there first. */
    <T> T exclusively(Supplier<T> sweep);

    /** How many drains of this install run for each topic, whoever started them. */
    Map<String, Integer> running();

    /**
     * Starts so many drains that share the topic, and does not wait for them.
     *
     * @return false if another sweep has started them since {@link #running()} was asked
     */
    boolean start(Backlog backlog, int count);

    /** Whether a drain is known to have finished its work since this was last asked. */
    boolean hasMadeRoom();
}

package dev.tipoff.servers.process;

/** How long a child process may live. */
public enum Lifetime {
    /** It is killed when this JVM ends, however that happens. For tests. */
    THIS_JVM,
    /** It outlives this JVM and its terminal. */
    DETACHED
}

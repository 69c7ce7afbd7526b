package dev.tipoff.servers.local;

import java.util.Locale;

/** Tipoff's own programs. */
public enum Program {
    PERCOLATOR_SERVICE,
    NOTIFIER_SERVICE,
    WINDOW_RUNNER;

    /** The name of its module and its binary, such as {@code window-runner}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Which build of a program to run. */
    public enum Build {
        JVM,
        NATIVE
    }
}

package dev.tipoff.cli;

/** Ends a command with exit code 1. The message is all that the user sees, so it says what to do. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }
}

package dev.tipoff.notifier.http;

import dev.tipoff.core.input.BadInput;

/** Ends a request with a problem document of a given kind. */
public final class ProblemException extends BadInput {
    private static final long serialVersionUID = 1L;

    private final Problem.Kind kind;

    public ProblemException(Problem.Kind kind, String detail) {
        super(detail);
        this.kind = kind;
    }

    public static ProblemException notFound(String detail) {
        return new ProblemException(Problem.Kind.NOT_FOUND, detail);
    }

    public static ProblemException alertConflict() {
        return new ProblemException(
                Problem.Kind.CONFLICT, "Other requests keep changing the same alert. Send this one again.");
    }

    public Problem.Kind kind() {
        return kind;
    }
}

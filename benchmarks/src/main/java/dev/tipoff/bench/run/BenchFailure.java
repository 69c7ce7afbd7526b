package dev.tipoff.bench.run;

/** A run cannot go on, for a reason that the message gives in full. */
public final class BenchFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BenchFailure(String message) {
        super(message);
    }
}

package dev.tipoff.notifier.web.page;

/** Ends a request with a page that tells the reader what went wrong. */
public final class PageError extends RuntimeException {

    private static final long serialVersionUID = 1L;

    /** Each has the words {@code trouble_NAME} and {@code trouble_NAME_text}. */
    public enum Kind {
        BAD_REQUEST(400),
        BAD_LINK(404),
        OLD_LINK(410),
        OLD_CONFIRMATION(410),
        NO_ALERT(404),
        NO_PAGE(404),
        OFF(404),
        SHARED(403),
        TOO_LARGE(413),
        TOO_MANY(429),
        FAILED(500),
        UNAVAILABLE(503);

        final int status;

        Kind(int status) {
            this.status = status;
        }

        public PageError raise() {
            return new PageError(this);
        }
    }

    private final Kind kind;

    private PageError(Kind kind) {
        super(kind.name(), null, false, false);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}

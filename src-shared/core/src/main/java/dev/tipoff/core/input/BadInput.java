package dev.tipoff.core.input;

import dev.tipoff.core.i18n.Message;

/** Input that Tipoff refuses. The message names the cause, in words fit for whoever sent it. */
public class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("serial") // It never leaves the process.
    private final Message wording;

    public BadInput(String message) {
        this(Message.verbatim(message));
    }

    /** For what a reader can meet on the pages. */
    public BadInput(Message wording) {
        super(null, null, false, false);
        this.wording = wording;
    }

    public Message wording() {
        return wording;
    }

    @Override
    public String getMessage() {
        return wording.inEnglish();
    }
}

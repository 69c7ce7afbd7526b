package dev.tipoff.core.input;

import dev.tipoff.core.i18n.Message;

/** Input past a size limit. The message names the limit. */
public final class OverLimit extends BadInput {
    private static final long serialVersionUID = 1L;

    public OverLimit(String message) {
        super(message);
    }

    public OverLimit(Message wording) {
        super(wording);
    }
}

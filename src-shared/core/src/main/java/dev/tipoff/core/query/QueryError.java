package dev.tipoff.core.query;

import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.BadInput;
import org.jspecify.annotations.Nullable;

/** A query that is refused. The message names the cause and says what to type. */
public final class QueryError extends BadInput {
    private static final long serialVersionUID = 1L;

    private final @Nullable Integer position;

    public QueryError(String message, @Nullable Integer position) {
        this(Message.verbatim(message), position);
    }

    public QueryError(Message wording, @Nullable Integer position) {
        super(wording);
        this.position = position;
    }

    /** Where the offending token starts, in code points from zero; null when no one token is at fault. */
    public @Nullable Integer position() {
        return position;
    }
}

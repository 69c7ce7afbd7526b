package dev.tipoff.core.query;

/**
 * One piece of a query.
 *
 * @param text as typed, less a phrase's quotes or a field's colon
 * @param start where the token starts in the {@link TypedText}
 * @param end where the next one may start
 */
record QueryToken(Role role, String text, int start, int end) {

    enum Role {
        WORD,
        PHRASE,
        /** The {@code ~5} after a phrase. */
        DISTANCE,
        FIELD,
        AND,
        OR,
        /** {@code NOT}, or a minus. */
        NOT,
        /** {@code NEAR/5} or {@code ONEAR/5}. */
        NEAR,
        /** {@code ATLEAST/3}. */
        AT_LEAST,
        OPEN,
        CLOSE,
        END;

        boolean endsTerm() {
            return this == WORD || this == PHRASE || this == DISTANCE || this == CLOSE;
        }

        boolean startsTerm() {
            return this == WORD || this == PHRASE || this == FIELD || this == NOT || this == AT_LEAST || this == OPEN;
        }
    }

    boolean touches(QueryToken next) {
        return end == next.start;
    }
}

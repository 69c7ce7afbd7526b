package dev.tipoff.core.i18n;

import java.util.List;

/**
 * Something to tell a reader, in no language yet.
 *
 * @param values for its places: texts, numbers, or further messages
 */
public record Message(String key, List<Object> values) {
    /** The key whose pattern is its one value. */
    public static final String VERBATIM = "verbatim";

    public static Message of(String key, Object... values) {
        return new Message(key, List.of(values));
    }

    /** A text that is the same in every language, or is for programmers alone. */
    public static Message verbatim(String text) {
        return of(VERBATIM, text);
    }

    /** For the messages of this module, which the API, the commands and the logs show too. */
    public String inEnglish() {
        return key.equals(VERBATIM)
                ? values.get(0).toString()
                : Messages.ofCore().say(this);
    }
}

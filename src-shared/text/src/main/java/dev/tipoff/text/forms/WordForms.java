package dev.tipoff.text.forms;

import dev.tipoff.text.tokens.Token;
import java.util.List;

/**
 * One language's inflection. A query's word matches a text's where the two have a key in common, as they always have
 * where their spelling is the same. No list of keys is empty, and its first is the one that a phrase of words uses.
 */
interface WordForms {

    List<String> keysOfQuery(Token word);

    /** A text's word may have more: "wound" is found by <i>wind</i>, but does not find it. */
    default List<String> keysOfText(Token word) {
        return keysOfQuery(word);
    }
}

package dev.tipoff.text.match;

import dev.tipoff.text.tokens.Token;

/** What the index gets for a piece of text, and where that piece is. */
record Term(String text, int start, int end) {

    static Term of(String text, Token token) {
        return new Term(text, token.start(), token.end());
    }
}

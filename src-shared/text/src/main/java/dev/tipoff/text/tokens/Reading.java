package dev.tipoff.text.tokens;

import java.util.ArrayList;
import java.util.List;

/**
 * One way to make words of a paragraph's tokens, each of which adds to the one before. A phrase matches where one of
 * its readings occurs in one of the text's, so "King's Cross" is found by both "King" and "Kings Cross".
 */
public enum Reading {
    /** {@code marks spencer cease fire}, of "Marks & Spencer's cease-fire". */
    PLAIN,
    /** {@code marks & spencer cease fire}, and {@code c++}. */
    SYMBOLS,
    /** {@code marks & spencers cease fire}. */
    APOSTROPHES,
    /** {@code marks & spencers ceasefire}. */
    JOINED;

    public List<Token> of(List<Token> tokens) {
        List<Token> words = new ArrayList<>(tokens.size());
        for (Token token : tokens) {
            if (joins(token.link()) && !words.isEmpty()) {
                words.add(words.remove(words.size() - 1).join(token));
            } else if (token.type() != Token.Type.POSSESSIVE
                    && (token.type() != Token.Type.AMPERSAND || this != PLAIN)) {
                words.add(token);
            }
        }
        return words;
    }

    public String spell(Token word) {
        return this == PLAIN ? word.spelling() : word.withSymbols();
    }

    /** Whether these tokens read otherwise than in the reading before. */
    public boolean addsTo(List<Token> tokens) {
        return this == PLAIN
                || tokens.stream().anyMatch(token -> switch (this) {
                    case APOSTROPHES -> token.link() == Token.Link.APOSTROPHE;
                    case JOINED -> token.link() == Token.Link.JOINER;
                    default ->
                        token.type() == Token.Type.AMPERSAND
                                || !token.withSymbols().equals(token.spelling());
                });
    }

    private boolean joins(Token.Link link) {
        return link == Token.Link.APOSTROPHE
                ? compareTo(APOSTROPHES) >= 0
                : link == Token.Link.JOINER && this == JOINED;
    }
}

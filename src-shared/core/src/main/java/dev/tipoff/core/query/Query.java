package dev.tipoff.core.query;

import dev.tipoff.text.TokenizerModel;
import java.util.List;

/** What a search means, as a tree. Every query that the parser gives needs something to be present. */
public sealed interface Query {

    /** Where words are looked for. */
    enum Scope {
        ANYWHERE,
        TITLE
    }

    /** A property of an article that is compared as a whole, in any letter case. */
    enum Facet {
        CATEGORY,
        TAG,
        AUTHOR,
        LANG,
        SOURCE
    }

    /** A word in any inflection. Where analysis splits it, its parts are a phrase. */
    record Word(Scope scope, String text) implements Query {}

    /** Words in this order, not stemmed. */
    record Phrase(Scope scope, String text) implements Query {}

    /** Words in any order, not stemmed, with fewer than {@code distance} (1 to 100) other words between them. */
    record Near(Scope scope, String text, int distance) implements Query {}

    /** The start of a word, without its star. */
    record Prefix(Scope scope, String text) implements Query {

        /** Whether analysis may make several tokens of the text, as of {@code anti-imm} or {@code 地震速}. */
        public boolean splits() {
            return TokenizerModel.splits(text);
        }
    }

    record Value(Facet facet, String value) implements Query {}

    /** Everything in {@code required}, which is never empty, and nothing in {@code excluded}. */
    record All(List<Query> required, List<Query> excluded) implements Query {
        public All {
            required = List.copyOf(required);
            excluded = List.copyOf(excluded);
        }
    }

    record Any(List<Query> options) implements Query {
        public Any {
            options = List.copyOf(options);
        }
    }
}

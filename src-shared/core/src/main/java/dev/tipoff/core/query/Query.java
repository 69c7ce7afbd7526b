package dev.tipoff.core.query;

import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.Lookup;
import dev.tipoff.text.match.Lookups;
import dev.tipoff.text.tokens.Folding;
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

    /** What is looked for in an article's text. */
    sealed interface Text extends Query {
        Scope scope();

        String text();

        /** It matches where any of these does. */
        List<Lookup> lookups(Language language);

        /** Whether single terms of the index decide it, which is so for most words and for a prefix of three letters. */
        default boolean isPlain(Language language) {
            return lookups(language).stream()
                    .allMatch(lookup -> lookup instanceof Lookup.AnyWord
                            || (scope() == Scope.ANYWHERE
                                    && lookup instanceof Lookup.Prefix prefix
                                    && prefix.isStart()));
        }
    }

    /** A word in any inflection. Where analysis splits it, its parts are a phrase. */
    record Word(Scope scope, String text) implements Text {
        @Override
        public List<Lookup> lookups(Language language) {
            return new Lookups(language).word(text);
        }
    }

    /** Words in this order, not stemmed. */
    record Phrase(Scope scope, String text) implements Text {
        @Override
        public List<Lookup> lookups(Language language) {
            return new Lookups(language).phrase(text);
        }
    }

    /** Words in any order, not stemmed, with fewer than {@code distance} (1 to 100) other words between them. */
    record Near(Scope scope, String text, int distance) implements Text {
        @Override
        public List<Lookup> lookups(Language language) {
            return new Lookups(language).near(text, distance - 1);
        }
    }

    /** The start of a word, without its star. */
    record Prefix(Scope scope, String text) implements Text {
        @Override
        public List<Lookup> lookups(Language language) {
            return new Lookups(language).prefix(text);
        }

        /** Whether Elasticsearch may make several tokens of the text, as of {@code anti-imm} or {@code 地震速}. */
        public boolean splits() {
            return WordEdges.splits(text);
        }
    }

    record Value(Facet facet, String value) implements Query {

        /** Lucene refuses a term of 32 KB, and folding can make a value longer. */
        private static final int LONGEST_TERM = 4000;

        /** The same for an article's value and a query's, if they match. */
        public String term() {
            String term = Field.name(facet) + ':' + Folding.fold(value);
            return term.substring(0, Math.min(term.length(), LONGEST_TERM));
        }
    }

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

package dev.tipoff.core.query;

import dev.tipoff.core.fields.FieldValue;
import dev.tipoff.core.fields.SiteField;
import dev.tipoff.core.input.Fields;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.Lookup;
import dev.tipoff.text.match.Lookups;
import dev.tipoff.text.match.WordSequence;
import dev.tipoff.text.tokens.Folding;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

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
        SOURCE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Itself, and all that it is made of. */
    default Stream<Query> parts() {
        return Stream.concat(Stream.of(this), children().flatMap(Query::parts));
    }

    default Stream<Query> children() {
        return Stream.empty();
    }

    /** Whether every {@link GrammarVersion} has all that it is made of. */
    default boolean isBasic() {
        return parts().allMatch(part -> part instanceof All
                || part instanceof Any
                || part instanceof Text
                || (part instanceof Value value && value.isOfFacet()));
    }

    /** What is looked for in an article's text, as opposed to its values. */
    sealed interface Scoped extends Query {
        Scope scope();
    }

    /** What asks for one of an article's values. */
    sealed interface Filter extends Query {}

    /** Any entry of a named list. */
    sealed interface Listed extends Query {
        String list();
    }

    /** One word, or several. */
    sealed interface Words extends Scoped {
        String text();

        /** Where positions count, it stands where any of these does. */
        List<WordSequence> sequences(Language language);
    }

    /** Words that are found without counting positions. */
    sealed interface Text extends Words {
        @Override
        default List<WordSequence> sequences(Language language) {
            return lookups(language).stream().map(WordSequence::of).distinct().toList();
        }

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

    /**
     * Words in this order, not stemmed, each of which may have a star at one end.
     *
     * @param cased in the letter case of the text, which is otherwise in lower case
     */
    record Spelling(Scope scope, String text, boolean cased) implements Words {
        @Override
        public List<WordSequence> sequences(Language language) {
            return new Lookups(language).sequences(text, cased);
        }
    }

    /** Two sides with at most {@code gap} words between them. Their own scope is {@link Scope#ANYWHERE}. */
    record Proximity(Scope scope, Query left, Query right, int gap, boolean ordered) implements Scoped {
        public static final int WIDEST_GAP = 100;

        @Override
        public Stream<Query> children() {
            return Stream.of(left, right);
        }
    }

    /** So many mentions that share no word. The scope of what is counted is {@link Scope#ANYWHERE}. */
    record AtLeast(Scope scope, int count, Query counted) implements Scoped {
        @Override
        public Stream<Query> children() {
            return Stream.of(counted);
        }
    }

    record TermInList(Scope scope, String list, boolean cased) implements Scoped, Listed {}

    /** @param field as in a {@link Value} */
    record ValueInList(String field, String list) implements Filter, Listed {}

    /** @param field a {@link Facet}'s label, {@link #SITE}, or the name of a keyword or boolean field of the site's */
    record Value(String field, String value) implements Filter {
        /** Its values are the source and each domain above that. */
        public static final String SITE = "site";

        /** Lucene refuses a term of 32 KB, and folding can make a value longer. */
        private static final int LONGEST_TERM = 4000;

        public Value(Facet facet, String value) {
            this(facet.label(), value);
        }

        /** The same for an article's value and a query's, if they match. */
        public String term() {
            String term = Fields.key(field) + ':' + Folding.fold(value);
            return term.substring(0, Math.min(term.length(), LONGEST_TERM));
        }

        boolean isOfFacet() {
            return Arrays.stream(Facet.values()).anyMatch(facet -> facet.label().equals(field));
        }
    }

    /**
     * A number or a date whose {@link FieldValue.Ordered#position} is from one bound to the other, either of which may be infinite.
     *
     * @param text its canonical spelling, such as {@code <=900}
     */
    record Range(SiteField field, double least, double most, String text) implements Filter {}

    /** @param radius its canonical spelling, such as {@code 25km} */
    record Within(SiteField field, FieldValue.Point centre, double meters, String radius) implements Filter {}

    /** Everything in {@code required}, which is never empty, and nothing in {@code excluded}. */
    record All(List<Query> required, List<Query> excluded) implements Query {
        public All {
            required = List.copyOf(required);
            excluded = List.copyOf(excluded);
        }

        @Override
        public Stream<Query> children() {
            return Stream.concat(required.stream(), excluded.stream());
        }
    }

    record Any(List<Query> options) implements Query {
        public Any {
            options = List.copyOf(options);
        }

        @Override
        public Stream<Query> children() {
            return options.stream();
        }
    }
}

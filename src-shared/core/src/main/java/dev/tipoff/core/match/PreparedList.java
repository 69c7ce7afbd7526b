package dev.tipoff.core.match;

import dev.tipoff.core.query.NamedList;
import dev.tipoff.core.query.Query;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.WordPattern;
import dev.tipoff.text.tokens.CharacterClass;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A named list that finds, among thousands of entries, the few that an article may have. Safe to share between threads. */
public final class PreparedList {
    /** The key of the entries that are always tried. */
    private static final String ALWAYS = "";

    static final int MOST_REMEMBERED = 10_000;

    private record Use(String entry, Query.Listed as) {}

    /** Articles mention the same few entries again and again, and reading one takes longer than finding it. */
    private static final Map<Use, Optional<Query>> MEANINGS = new ConcurrentHashMap<>();

    private final NamedList list;

    /** By language for terms, and by field for values. Each number has a key's hash above the index of an entry. */
    private final Map<String, long[]> indices = new ConcurrentHashMap<>();

    public PreparedList(NamedList list) {
        this.list = list;
    }

    public String name() {
        return list.name();
    }

    /** What the list stands for. */
    public Query.Any all(Query.Listed use) {
        return new Query.Any(list.entries().stream()
                .flatMap(entry -> NamedList.meaning(entry, use).stream())
                .toList());
    }

    /** The same, without most of the entries that this article lacks. */
    Query.Any narrowed(Query.Listed use, Language language, AnalysedArticle article) {
        long[] index;
        int[] keys;
        if (use instanceof Query.ValueInList values) {
            // The values of all fields but one are spelled alike, so they share an index.
            String field = values.field().equals(Query.Value.SITE) ? values.field() : "value";
            String label = new Query.Value(values.field(), "").term();
            index = index(
                    field,
                    new Query.ValueInList(field, name()),
                    entry -> Stream.of(((Query.Value) entry).term().substring(field.length() + 1)));
            keys = hashes(article.values().stream()
                    .filter(term -> term.startsWith(label))
                    .map(term -> term.substring(label.length())));
        } else {
            index = index(
                    language.code(),
                    new Query.TermInList(Query.Scope.ANYWHERE, name(), false),
                    entry -> keysOf((Query.Words) entry, language));
            keys = article.anchors();
        }
        IntStream entries = index.length < keys.length
                ? Arrays.stream(index)
                        .filter(pair -> Arrays.binarySearch(keys, (int) (pair >> Integer.SIZE)) >= 0)
                        .mapToInt(pair -> (int) pair)
                : Arrays.stream(keys).flatMap(key -> entriesOf(key, index));
        if (MEANINGS.size() >= MOST_REMEMBERED) {
            MEANINGS.clear();
        }
        return new Query.Any(entries.distinct()
                .sorted()
                .mapToObj(entry -> MEANINGS.computeIfAbsent(
                        new Use(list.entries().get(entry), use), each -> NamedList.meaning(each.entry(), use)))
                .flatMap(Optional::stream)
                .toList());
    }

    /** Of an article's keys, in order. */
    static int[] hashes(Stream<String> keys) {
        return Stream.concat(keys, Stream.of(ALWAYS))
                .mapToInt(String::hashCode)
                .sorted()
                .distinct()
                .toArray();
    }

    private long[] index(String name, Query.Listed use, Function<Query, Stream<String>> keys) {
        return indices.computeIfAbsent(
                name,
                any -> IntStream.range(0, list.entries().size())
                        .boxed()
                        .flatMapToLong(entry -> NamedList.meaning(list.entries().get(entry), use).stream()
                                .flatMap(keys)
                                .mapToLong(key -> ((long) key.hashCode() << Integer.SIZE) + entry))
                        .sorted()
                        .distinct()
                        .toArray());
    }

    private static IntStream entriesOf(int hash, long[] index) {
        int found = Arrays.binarySearch(index, (long) hash << Integer.SIZE);
        return IntStream.iterate(
                        found >= 0 ? found : -found - 1,
                        at -> at < index.length && index[at] >> Integer.SIZE == hash,
                        at -> at + 1)
                .map(at -> (int) index[at]);
    }

    /** The anchors of its longest word. A prefix that a dictionary cuts may end in a piece that has none. */
    private static Stream<String> keysOf(Query.Words entry, Language language) {
        if (entry instanceof Query.Prefix prefix
                && prefix.text()
                        .codePoints()
                        .anyMatch(point -> CharacterClass.of(point) == CharacterClass.SOUTHEAST_ASIAN
                                || CharacterClass.of(point) == CharacterClass.KATAKANA)) {
            return Stream.of(ALWAYS);
        }
        return entry.sequences(language).stream()
                .flatMap(sequence -> sequence.longestWord().stream())
                .map(WordPattern::anchor);
    }
}

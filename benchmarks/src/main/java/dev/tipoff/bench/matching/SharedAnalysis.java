package dev.tipoff.bench.matching;

import dev.tipoff.bench.workload.SearchSpec;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.AnalysedText;
import dev.tipoff.text.match.Lookup;
import dev.tipoff.text.match.Lookups;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tipoff's English terms, which a baseline needs to find the same matches. It has only to cut them at spaces. */
final class SharedAnalysis {
    private static final Lookups LOOKUPS = new Lookups(Language.ENGLISH);

    private final AnalysedText text;

    SharedAnalysis(String text) {
        this.text = new AnalysedText(text, Language.ENGLISH);
    }

    /** The part, or what it excludes, is there if any of these is. */
    static List<Lookup> lookups(SearchSpec.Part part) {
        if (part instanceof SearchSpec.Phrase phrase) {
            return LOOKUPS.phrase(phrase.text());
        }
        if (part instanceof SearchSpec.Prefix prefix) {
            return LOOKUPS.prefix(prefix.start());
        }
        if (part instanceof SearchSpec.Either either) {
            return either.options().stream()
                    .flatMap(option -> lookups(option).stream())
                    .toList();
        }
        return part instanceof SearchSpec.Without without
                ? lookups(without.excluded())
                : LOOKUPS.word(((SearchSpec.Word) part).text());
    }

    /** Whether it looks among {@link #spellings}. The others look among {@link #words}. */
    static boolean isExact(Lookup lookup) {
        return lookup instanceof Lookup.Phrase || lookup instanceof Lookup.Prefix;
    }

    /** A baseline that has no such search is spared the spellings. */
    static boolean anyExact(List<SearchSpec> searches) {
        return searches.stream()
                .flatMap(search -> search.parts().stream())
                .flatMap(part -> lookups(part).stream())
                .anyMatch(SharedAnalysis::isExact);
    }

    /** The values of a field. */
    List<String> words() {
        String others = Stream.concat(text.otherKeys(), text.spellings()).collect(Collectors.joining(" "));
        return Stream.concat(text.keyLines(), Stream.of(others)).toList();
    }

    List<String> spellings() {
        return text.phraseLines().toList();
    }
}

package dev.tipoff.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Queries and articles from so few words, of several scripts, that they often meet. */
record GeneratedText(Random random) {

    private static final List<String> WORDS = List.of("""
            share Shares sharing won win wound children of the and & U.S. US cease fire ceasefire King's Kings C++ C .NET CO₂ 19
            covid Häuser Haus Zuerich Zürich und l'Europe Europe élections İstanbul'da kitabı kitap wyborów рынок рынке ΣΕΙΣΜΟΣ
            σεισμός المدرسة مدرسه ٢٠٢٦ שָׁלוֹם 삼성전자가 전자 물이 물 地震 地 コロナワクチン ワクチン น้ำท่วม ท่วม 👍🏽 gov\u00ADern""".split("\\s", -1));

    private static final List<String> GAPS =
            List.of(" ", " ", " ", " ", " ", " ", "-", ". ", ".", ":", "", "\n\n", "\u200B");
    private static final List<String> LANGUAGES = List.of("", "", "en", "de", "de", "fr", "tr", "pl", "ru", "ar", "ko");

    QueryText query() {
        QueryText query = new QueryText(
                several(2, () -> random.nextInt(4) == 0 ? "(" + several(2, this::term, " OR ") + ")" : term(), " ")
                        + (random.nextInt(6) == 0 ? " -" + term() : ""),
                language(),
                pick(List.of(GrammarVersion.values())));
        try {
            new QueryParser(QueryLimits.DEFAULT).parse(query);
            return query;
        } catch (QueryError refused) {
            return query();
        }
    }

    ObjectNode article(ObjectNode withId) {
        return withId.put("title", "x " + text(4))
                .put("body", text(60))
                .put("summary", random.nextBoolean() ? text(8) : null)
                .put("tags", pick(WORDS))
                .put("language", language());
    }

    private String term() {
        return switch (random.nextInt(12)) {
            case 0, 1 -> '"' + several(2, () -> pick(WORDS), " ") + '"';
            case 2 -> '"' + several(3, () -> pick(WORDS), " ") + "\"~" + random.nextInt(1, 30);
            case 3 -> pick(WORDS).replaceFirst("(?<=...).$", "") + '*';
            case 4 -> pick(WORDS) + '-' + pick(WORDS);
            case 5 -> (random.nextBoolean() ? "title:" : "tag:") + pick(WORDS);
            default -> pick(WORDS);
        };
    }

    private String text(int mostWords) {
        return several(mostWords, () -> pick(WORDS) + pick(GAPS), "");
    }

    private String several(int most, Supplier<String> piece, String between) {
        return Stream.generate(piece).limit(random.nextInt(most) + 1).collect(Collectors.joining(between));
    }

    private String language() {
        String language = pick(LANGUAGES);
        return language.isEmpty() ? null : language;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

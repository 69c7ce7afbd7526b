package dev.tipoff.search;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import java.util.List;
import java.util.Locale;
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

    static final List<String> LISTS = List.of("one", "two");

    private static final List<String> SOURCES =
            List.of("example.org", "News.Example.org", "notexample.org", "a.b.example.org");

    /** Where distances go wrong: at the date line, at the poles, and at none of those. */
    private static final double[][] REGIONS = {
        {-17, 179.9}, {-17, -179.9}, {89.9, 10}, {-89.95, -120}, {48.2, 16.4}, {0, 0}
    };

    QueryText query() {
        return query(this::term, pick(List.of(GrammarVersion.values())));
    }

    /** With the operators and the fields that grammar 3 has. */
    QueryText queryWithOperators() {
        return query(
                () -> random.nextInt(5) == 0
                        ? term()
                        : random.nextInt(4) == 0 ? filter() : (random.nextInt(8) == 0 ? "title:" : "") + placed(),
                GrammarVersion.CURRENT);
    }

    List<String> list() {
        return Stream.generate(() -> random.nextInt(6) == 0 ? pick(SOURCES) : words().replace("\"", ""))
                .limit(5)
                .distinct()
                .toList();
    }

    private QueryText query(Supplier<String> term, GrammarVersion version) {
        QueryText query = new QueryText(
                        several(
                                        2,
                                        () -> random.nextInt(4) == 0
                                                ? "(" + several(2, term, " OR ") + ")"
                                                : term.get(),
                                        " ")
                                + (random.nextInt(6) == 0 ? " -" + term.get() : ""),
                        language(),
                        version)
                .under(version, SearchInstall.DECLARED);
        try {
            new QueryParser(QueryLimits.DEFAULT).parse(query);
            return query;
        } catch (QueryError refused) {
            return query(term, version);
        }
    }

    ObjectNode article(ObjectNode withId) {
        return withId.put("title", "x " + text(4))
                .put("body", text(60))
                .put("summary", random.nextBoolean() ? text(8) : null)
                .put("tags", pick(WORDS))
                .put("language", language());
    }

    /** With fewer words, so that they stand near each other and come several times. */
    ObjectNode listing(ObjectNode withId) {
        List<String> own = Stream.generate(() -> pick(WORDS)).limit(14).toList();
        ObjectNode fields = article(withId)
                .put("body", several(60, () -> pick(own) + pick(GAPS), ""))
                .put("source", pick(SOURCES))
                .putObject("fields")
                .put("pets", random.nextBoolean());
        for (int values = random.nextInt(3); values > 0; values--) {
            fields.withArrayProperty("rent").add(number());
            fields.withArrayProperty("free").add(date());
            fields.withArrayProperty("heating").add(pick(WORDS));
            fields.withArrayProperty(pick(List.of("place", "office"))).add(place());
        }
        return withId;
    }

    private String placed() {
        return switch (random.nextInt(6)) {
            case 0 -> "ATLEAST/" + random.nextInt(2, 5) + "(" + (random.nextInt(4) == 0 ? pair() : side()) + ")";
            case 1, 2 -> "(" + pair() + ")";
            default -> side();
        };
    }

    private String pair() {
        return side() + (random.nextBoolean() ? " NEAR/" : " ONEAR/") + pick(List.of(0, 1, 2, 5, 30, 100)) + " "
                + side();
    }

    private String side() {
        return "("
                + several(
                        4,
                        () -> random.nextInt(8) == 0
                                ? (random.nextInt(4) == 0 ? "case:" : "") + "list:" + pick(LISTS)
                                : words(),
                        " OR ")
                + ")";
    }

    private String words() {
        return (random.nextInt(5) == 0 ? "case:" : "")
                + (random.nextInt(4) == 0 ? '"' + several(3, this::word, " ") + '"' : word());
    }

    private String word() {
        return switch (random.nextInt(8)) {
            case 0 -> pick(WORDS).replaceFirst("(?<=...).$", "").replaceFirst("^.{3,}$", "$0*");
            case 1 -> pick(WORDS).replaceFirst("^\\p{L}?(\\p{L}{5,})$", "*$1");
            default -> pick(WORDS);
        };
    }

    private String filter() {
        String comparison = pick(List.of("<", "<=", "", ">", ">="));
        return switch (random.nextInt(9)) {
            case 0 -> "rent:" + comparison + number();
            case 1 -> "rent:" + number() + ".." + number();
            case 2 -> "free:" + comparison + date();
            case 3 -> "pets:" + random.nextBoolean();
            case 4 -> "heating:(" + several(9, () -> pick(WORDS), " OR ") + ")";
            case 5 ->
                pick(List.of("site:", "source:", "heating:"))
                        + (random.nextBoolean() ? pick(SOURCES) : "list:" + pick(LISTS));
            default ->
                pick(List.of("place", "office")) + ":within(" + place() + "," + pick(List.of(5, 15, 25, 60, 9000))
                        + "km)";
        };
    }

    private String number() {
        return String.valueOf(random.nextInt(-4, 5) / 2.0);
    }

    private String date() {
        return "2027-02-0" + random.nextInt(1, 4) + pick(List.of("", "", "T00:00:00Z", "T12:00:00Z", "T23:59:59.999Z"));
    }

    private String place() {
        double[] region = REGIONS[random.nextInt(REGIONS.length)];
        double lat = Math.max(-90, Math.min(90, region[0] + random.nextDouble(-0.2, 0.2)));
        double lon = region[1] + random.nextDouble(-0.2, 0.2) * (Math.abs(lat) > 89 ? 900 : 1);
        return String.format(Locale.ROOT, "%.4f,%.4f", lat, Math.IEEEremainder(lon, 360));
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

package dev.tipoff.bench.matching;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.workload.AlertSet;
import dev.tipoff.bench.workload.Classifieds;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.bench.workload.NumberedArticle;
import dev.tipoff.bench.workload.OperatorMix;
import dev.tipoff.bench.workload.SearchSpec;
import dev.tipoff.bench.workload.Workload;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.match.Lists;
import dev.tipoff.core.match.PreparedList;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.NamedList;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.text.forms.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlainEvaluationTest {
    private static final DefaultLanguage ENGLISH = new DefaultLanguage(Language.ENGLISH);

    private final Workload generated = new Workload(null, null, 1);

    @Test
    void itAgreesWithTipoffOnClassifieds() {
        Classifieds market = new Classifieds(generated, 1);
        AlertSet alerts = market.alerts(3000);

        assertThat(agreed(
                        alerts,
                        generated.articles(60).stream().map(market::listing).toList()))
                .allMatch(query -> query.contains("place:within("))
                .anyMatch(query -> query.matches("[a-z]+ .*"))
                .anyMatch(query -> query.contains("pets:true"))
                .anyMatch(query -> query.contains("heating:"))
                .anyMatch(query -> query.contains("free:>"))
                .anyMatch(query -> query.contains("rent:<="));
        assertThat(alerts.searches())
                .filteredOn(search -> search.parts().stream().noneMatch(SearchSpec.Word.class::isInstance))
                .hasSize(1500);
    }

    @Test
    void itAgreesWithTipoffOnEveryOperator() {
        OperatorMix mix = new OperatorMix(generated, 1);
        SplittableRandom random = new SplittableRandom(1);
        List<String> separators = List.of("-", "\n\n", " & ", "'s ");
        List<NumberedArticle> articles = generated.articles(30).stream()
                .map(article -> NumberedArticle.of(
                        article.number(),
                        article.title(),
                        Pattern.compile(" ")
                                .matcher(article.body())
                                .replaceAll(space -> random.nextInt(8) == 0
                                        ? separators.get(random.nextInt(separators.size()))
                                        : " ")))
                .map(mix::withSource)
                .toList();
        // Words that stand together in an article, since few others would be near each other.
        List<String> queries = IntStream.range(0, 3000)
                .mapToObj(number -> {
                    List<String> words = List.of(generated
                            .anyArticle(number % articles.size())
                            .body()
                            .toLowerCase(Locale.ROOT)
                            .split("\\W+"));
                    int from = random.nextInt(words.size() - 3);
                    return String.join(" ", words.subList(from, from + random.nextInt(1, 4)));
                })
                .toList();

        List<String> matched = agreed(mix.alerts(queries), articles);

        for (String operator : List.of(
                " NEAR/",
                " ONEAR/",
                "ATLEAST/",
                "case:",
                "*\"",
                " *",
                "site:",
                "intitle:",
                "list:long",
                "list:short",
                "-source:list:")) {
            assertThat(matched).as(operator).anyMatch(query -> query.contains(operator));
        }
    }

    @Test
    void aPlaceOnTheEdgeOfACircleIsLeftUndecided() {
        PlainEvaluation plain = new PlainEvaluation(
                new AlertSet(List.of(new SearchSpec(List.of(new SearchSpec.Within("place", 0, 0, 10))))));

        // Ten kilometres are 0.08993204 degrees, and a metre is 0.000009.
        assertThat(plain.decides(at(0.08993204), 0)).isFalse();
        assertThat(plain.decides(at(0.08993), 0)).isTrue();
        assertThat(plain.match(at(0.08993))).hasSize(1);
        assertThat(plain.match(at(0.08994))).isEmpty();
    }

    private static NumberedArticle at(double lat) {
        NumberedArticle article = NumberedArticle.of(0, "Flat", "");
        article.json().putObject("fields").putObject("place").put("lat", lat).put("lon", 0);
        return article;
    }

    /** Gives the query of each match. */
    private static List<String> agreed(AlertSet alerts, List<NumberedArticle> articles) {
        List<Hit> plain = new PlainEvaluation(alerts).trial(articles).hits();
        Comparison<Hit> comparison = Comparison.of(plain, tipoffs(alerts, articles));
        assertThat(comparison.passes()).as(comparison.summary()).isTrue();
        return plain.stream()
                .map(hit -> alerts.searches().get(hit.reader()).typed())
                .toList();
    }

    private static List<Hit> tipoffs(AlertSet alerts, List<NumberedArticle> articles) {
        SiteFields fields = SiteFields.of("", alerts.fields());
        Lists lists = Lists.of(alerts.lists().entrySet().stream()
                .map(list -> new PreparedList(new NamedList(list.getKey(), false, list.getValue())))
                .toList());
        QueryParser parser = new QueryParser(QueryLimits.DEFAULT);
        List<PreparedQuery> queries = alerts.searches().stream()
                .map(search -> parser.parse(QueryText.of(search.typed()).under(GrammarVersion.CURRENT, fields)))
                .map(parsed -> new PreparedQuery(parsed, ENGLISH).with(lists))
                .toList();
        ArticleJson json = new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES, fields);
        List<Hit> hits = new ArrayList<>();
        for (NumberedArticle article : articles) {
            AnalysedArticle analysed =
                    new AnalysedArticle(ArticleText.of((Article) json.read(article.json())), ENGLISH);
            IntStream.range(0, queries.size())
                    .filter(reader -> analysed.matches(queries.get(reader)))
                    .forEach(reader -> hits.add(new Hit(article.number(), reader)));
        }
        return hits;
    }
}

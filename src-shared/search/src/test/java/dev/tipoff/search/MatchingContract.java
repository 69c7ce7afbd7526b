package dev.tipoff.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.install.Resources;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.search.articles.Recheck;
import dev.tipoff.text.Snippet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The preview, the percolator, the check at delivery and a digest's search give one answer on any server. */
abstract class MatchingContract extends SearchInstall {

    /** The cases in the files are model-labelled. */
    Stream<JsonNode> cases() {
        return Stream.of("/query-cases.jsonl", "/word-cases.jsonl")
                .flatMap(file -> Resources.text(MatchingContract.class, file).lines())
                .map(JsonInput::parse)
                .filter(line -> line.has("article"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void everyWayOfMatchingAgreesWithTheCases(JsonNode line) {
        ObjectNode article = ((ObjectNode) line.path("article")).put("id", "case-" + ids.incrementAndGet());
        assertMatches(
                new QueryText(line.path("query").asText(), line.path("language").textValue(), GrammarVersion.CURRENT),
                read(article),
                line.path("matches").asBoolean());
    }

    @Test
    void thePreviewThePercolatorDigestsAndHighlightsAgreeOnGeneratedQueriesAndTexts() {
        GeneratedText generated = new GeneratedText(new Random(11));
        assertAllWaysAgree(generated::query, () -> generated.article(json("", "")));
    }

    @Test
    void theyAgreeOnOperatorsListsAndFieldsToo() {
        GeneratedText generated = new GeneratedText(new Random(15));
        GeneratedText.LISTS.forEach(name -> putList(name, generated.list()));
        assertAllWaysAgree(generated::queryWithOperators, () -> generated.listing(json("", "")));
    }

    private void assertAllWaysAgree(Supplier<QueryText> queries, Supplier<ObjectNode> texts) {
        List<Alert> saved = Stream.generate(() -> alert(queries.get(), "generated"))
                .limit(400)
                .toList();
        Map<Alert, PreparedQuery> prepared = saved.stream().collect(Collectors.toMap(alert -> alert, this::prepare));
        assertThat(await(writer.update(stored.put(saved), stored))).isEmpty();
        List<Article> published =
                Stream.generate(() -> index(texts.get())).limit(60).toList();
        List<String> articleIds = published.stream().map(Article::id).toList();
        Map<Alert, Map<String, Excerpt>> inDigests = saved.stream()
                .collect(Collectors.toMap(
                        alert -> alert,
                        alert -> await(recheck.excerpts(alert, articleIds)).stream()
                                .collect(Collectors.toMap(Excerpt::articleId, excerpt -> excerpt))));

        for (Alert alert : saved) {
            assertThat(await(search.among(alert.parse(), articleIds)))
                    .as("the search for " + alert.search())
                    .map(ArticleSearch.Found::articleId)
                    .containsExactlyInAnyOrderElementsOf(inDigests.get(alert).keySet());
        }

        int matches = 0;
        for (Article article : published) {
            AnalysedArticle previewed = analysis.analyse(ArticleText.of(article));
            List<String> percolated = matched(article, EVERYBODY);
            Map<String, Excerpt> inMails = ((Recheck.Published) await(recheck.of(article.id(), saved))).byAlert();
            for (Alert alert : saved) {
                boolean expected = previewed.matches(prepared.get(alert));
                Excerpt excerpt = inMails.get(alert.id());
                String pair = alert.search() + " on " + article;
                assertThat(percolated.contains(alert.id())).as(pair).isEqualTo(expected);
                assertThat(excerpt != null).as(pair).isEqualTo(expected);
                assertThat(inDigests.get(alert).get(article.id())).as(pair).isEqualTo(excerpt);
                if (expected) {
                    matches++;
                    assertMarkedUnlessFoundElsewhere(excerpt, alert, article, pair);
                }
            }
        }
        assertThat(matches).isBetween(1000, saved.size() * published.size() / 2);
        await(writer.update(
                saved.stream().flatMap(alert -> stored.remove(alert).stream()).toList(), stored));
    }

    /** Without a mark, the match must be owed to the title or to a value. */
    private void assertMarkedUnlessFoundElsewhere(Excerpt excerpt, Alert alert, Article article, String pair) {
        ArticleText text = ArticleText.of(article);
        if (excerpt.snippet().spans().stream().noneMatch(Snippet.Span::matched)
                && !alert.query().contains(" -")) {
            assertThat(analysis.analyse(new ArticleText(
                                    text.title(), "", "", text.values(), text.fields(), false, Publication.DEFAULT))
                            .matches(prepare(alert)))
                    .as(pair)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "bank merger"~5     | merger a b c d bank             | true
            "bank merger"~5     | bank a b c d merger             | true
            "bank merger"~5     | bank a b c d e merger           | false
            "headline first"~100 | first words                    | false
            ZÜRI*               | Talks in Zurich                 | true
            compani*            | Two companies                   | true
            anti-infl*          | New anti-inflation steps        | true
            anti-infl*          | Anti war and inflation          | false
            title:head*         | nothing                         | true
            title:noth*         | nothing                         | false
            author:"a. reporter" | nothing                        | true
            author:reporter     | nothing                         | false
            tag:alps lang:EN    | nothing                         | true
            bank OF england     | The Bank of England             | true
            bank of england     | A bank in England               | false
            bank title:the      | The bank                        | false
            bank -(of england)  | A bank in England               | true
            of the              | The Bank of England             | true
            price-cut           | Three price-cuts came           | true
            москва              | Снег в городе Москва            | true
            (oil -palm) OR gas  | palm oil                        | false
            "ebb ebb flow"~3    | ebb flow a b c d e ebb          | false
            "ebb ebb flow"~3    | ebb a flow b ebb                | true
            "ebb ebb flow"~1    | ebb flow ebb                    | true
            """)
    void everyWayOfMatchingAgreesAtTheEdges(String query, String body, boolean matches) {
        ObjectNode article = json("A headline", body)
                .put("authors", "A. Reporter")
                .put("tags", "Alps")
                .put("language", "en");
        assertMatches(query, read(article), matches);
    }

    @Test
    void aQueryAtTheLimitsMatches() {
        String words = IntStream.range(0, 500).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
        assertMatches(words, read(json("Many", words)), true);
        assertMatches(words.replace(" ", " OR "), read(json("One", "w499")), true);
        assertMatches(words.replace(" ", "-cities "), read(json("All", words.replace(" ", " city "))), true);
        assertMatches(words.replace(" ", "ies OR "), read(json("One", "w498y")), true);
    }

    @Test
    void twentyLevelsThatCannotBeFlattenedAreDecidedByTheInnermost() {
        String query = "kernel* of";
        for (int level = 20; level > 0; level--) {
            query = "shell the absent" + level + " OR -(" + query + ")";
        }

        assertMatches(query, read(json("Nut", "The shell of kernels.")), true);
        assertMatches(query, read(json("Husk", "The shell of nothing.")), false);
    }

    @Test
    void mailsAndDigestsMarkWordsAndPhrasesInThePassageAroundTheMatch() {
        String filler = "Nothing of note happens in this sentence. ".repeat(30);
        Article article = index(json("Glaciers melt", filler + "The <i>glaciers</i> lost\nsea ice fast. " + filler));

        assertThat(excerpts("glacier \"sea ice\"", article)).allSatisfy(excerpt -> {
            assertThat(excerpt.snippet().text())
                    .contains("The <i>glaciers</i> lost sea ice fast.")
                    .hasSizeLessThan(300);
            assertThat(excerpt.snippet().spans())
                    .filteredOn(Snippet.Span::matched)
                    .map(Snippet.Span::text)
                    .containsExactly("glaciers", "sea", "ice");
        });
    }

    @Test
    void aMatchInTheTitleAloneShowsTheOpening() {
        assertThat(excerpts("avalanche", index(json("Avalanche warning", "Stay off the slopes."))))
                .allSatisfy(excerpt -> assertThat(excerpt.snippet().text()).isEqualTo("Stay off the slopes."));
    }

    @Test
    void aRestrictedBodyIsMatchedAndNeverShown() {
        assertThat(excerpts(
                        "takeover",
                        index(json("Deal", "The takeover price is secret.")
                                .put("restricted", true)
                                .put("summary", "For subscribers."))))
                .allSatisfy(excerpt -> assertThat(excerpt.snippet().text()).isEqualTo("For subscribers."));
        assertThat(excerpts(
                        "buyout",
                        index(json("Deal", "The buyout price is secret.").put("restricted", true))))
                .allSatisfy(excerpt -> assertThat(excerpt.snippet().spans()).isEmpty());
    }

    @Test
    void anArticleOfTheLargestSizeWithoutSpacesGivesAShortSnippet() {
        assertThat(excerpts("津波", index(json("速報", "あ".repeat(80_000) + "津波" + "い".repeat(80_000)))))
                .allSatisfy(excerpt ->
                        assertThat(excerpt.snippet().text()).contains("津波").hasSizeLessThan(500));
    }
}

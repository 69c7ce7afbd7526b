package dev.tipoff.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.search.alerts.AlertRebuild;
import dev.tipoff.search.articles.ArticleUpkeep;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.text.forms.Language;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An alert matches its own publication's articles, in that publication's language. */
abstract class PublicationContract extends SearchInstall {
    private static final Publication BOTE = new Publication("bote");
    private static final List<Publication> ALL = List.of(Publication.DEFAULT, BOTE, new Publication("echo"));

    @Test
    void previewPercolationTheCheckAndASearchAllKeepToIt() {
        for (Publication ofAlert : ALL) {
            for (Publication ofArticle : ALL) {
                Article article = read(json("Tram", "A new line.").put("publication", ofArticle.name()));
                assertMatches(QueryText.of("tram -bus").in(ofAlert), article, ofAlert.equals(ofArticle));
            }
        }
        assertThat(await(alerts.list(PublicationSet.of(BOTE), null, 100)))
                .isNotEmpty()
                .allMatch(alert -> alert.publication().equals(BOTE));
        assertThat(await(alerts.list(PublicationSet.of(Publication.DEFAULT), null, 100)))
                .hasSize(3);
    }

    @Test
    void aNewLanguageOutdatesItsOwnDocumentsAloneAndTheyStayItsOwn() {
        Alert house = save(alert(QueryText.of("Haus").in(BOTE), "s")).value();
        Article houses = index(json("Neue Häuser", "").put("publication", BOTE.name()));
        index(json("Neue Häuser", ""));
        long ofBote = await(alerts.list(PublicationSet.of(BOTE), null, 100)).size();
        assertThat(await(search.newest(house.parse(), 10))).isEmpty();

        start(new DefaultLanguage(Language.ENGLISH, Map.of(BOTE, Language.GERMAN)));
        assertThat(await(alerts.outdated())).isEqualTo(ofBote);
        ArticleUpkeep upkeep = new ArticleUpkeep(cluster, indices, analysis);
        await(upkeep.analyseAgain());
        await(new AlertRebuild(cluster, generations, writer, Clock.systemUTC())
                .start(stored, id -> Uni.createFrom().voidItem()));
        awaitAlertIndex();
        await(articles.refresh());

        assertThat(await(upkeep.outdated())).isZero();
        assertThat(await(alerts.outdated())).isZero();
        assertThat(matched(houses, EVERYBODY)).containsExactly(house.id());
        assertThat(await(search.newest(house.parse(), 10)))
                .map(Excerpt::articleId)
                .containsExactly(houses.id());
    }
}

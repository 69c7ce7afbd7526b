package dev.tipoff.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The percolator leaves out what no alert needs, which must never change an answer. */
abstract class NeedsContract extends SearchInstall {

    @Test
    void theFirstAlertToNeedAFieldOrALanguageIsJudgedRightlyAtOnceAndTheNextArticleTakesOneSearch() {
        Article article =
                read(json("Storm warnings", "Heavy rains flooded the valley.").put("tags", "alps"));
        List<String> expected = new ArrayList<>();
        assertThat(matched(article, EVERYBODY)).isEmpty();

        for (QueryText query : List.of(
                QueryText.of("flood"),
                QueryText.of("valley -\"heavy rains\""),
                QueryText.of("title:warning"),
                QueryText.of("title:\"storm warnings\""),
                QueryText.of("vall*"),
                QueryText.of("tag:alps"),
                new QueryText("rains", "de", GrammarVersion.CURRENT))) {
            String id = save(alert(query, "s")).value().id();
            if (!query.text().contains(" -")) {
                expected.add(id);
            }

            assertThat(matched(article, EVERYBODY)).as(query.text()).containsExactlyInAnyOrderElementsOf(expected);
            requests.clear();
            assertThat(matched(article, EVERYBODY)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(requests).filteredOn(path -> path.contains("/_search")).hasSize(1);
        }
    }
}

package dev.tipoff.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.search.client.SearchJson;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The percolator leaves out what no alert needs, which must never change an answer. */
abstract class NeedsContract extends SearchInstall {

    @Test
    void theFirstAlertToNeedAFieldOrALanguageIsJudgedRightlyAtOnceAndTheNextArticleTakesOneSearch() {
        putList("places", List.of("valley"));
        Article article = read(json("Storm warnings", "Heavy rains flooded the valley.")
                .put("tags", "alps")
                .set("fields", SearchJson.object().put("rooms", 3).put("place", "47,11")));
        List<String> expected = new ArrayList<>();
        assertThat(matched(article, EVERYBODY)).isEmpty();

        for (QueryText query : List.of(
                QueryText.of("flood"),
                QueryText.of("valley -\"heavy rains\""),
                QueryText.of("title:warning"),
                QueryText.of("title:\"storm warnings\""),
                QueryText.of("vall*"),
                QueryText.of("tag:alps"),
                QueryText.of("rain NEAR/1 flood"),
                QueryText.of("title:case:Storm"),
                QueryText.of("list:places"),
                typed("rooms:2..4", null),
                typed("place:within(47,11,5km)", null),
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

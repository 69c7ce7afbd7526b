package dev.tipoff.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import java.util.List;
import org.junit.jupiter.api.Test;

class DemoSamplesTest {
    private final Samples samples = new Samples("one");

    @Test
    void theAlertsAreValidAndOnlyTheDigestReaderWaits() {
        List<AlertDraft> alerts = samples.alerts().stream().map(AlertJson::read).toList();
        assertThat(alerts).allSatisfy(alert -> {
            assertThat(new QueryParser(QueryLimits.DEFAULT)
                            .parse(alert.search(SiteFields.NONE))
                            .warnings())
                    .isEmpty();
            assertThat(alert.email().value()).endsWith(samples.readers());
        });
        assertThat(alerts)
                .filteredOn(alert -> !alert.schedule().isImmediate())
                .extracting(alert -> alert.email().value())
                .containsExactly(samples.digestReader());
    }

    @Test
    void noTwoRunsShareAnArticle() {
        assertThat(ids(samples))
                .hasSize(7)
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(ids(new Samples("two")));
    }

    private static List<String> ids(Samples samples) {
        ArticleJson articles = new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES);
        return samples.articles().stream().map(json -> articles.read(json).id()).toList();
    }
}

package dev.tipoff.core.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.text.forms.Language;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelevanceTest {
    private static final DefaultLanguage ENGLISH = new DefaultLanguage(Language.ENGLISH);
    private static final String OTHER_NEWS = "The council met and talked of other things. ".repeat(20);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "harbour",
                "\"old harbour\"",
                "harb*",
                "harbour OR port",
                "old harbour -ski",
                "old NEAR/2 harbour"
            })
    void anArticleAboutTheSubjectComesBeforeOneThatMentionsIt(String query) {
        String mention = "The old harbour is busy. ";
        assertThat(List.of(
                        score(query, "Council meets", OTHER_NEWS + mention),
                        score(query, "Council meets", mention + OTHER_NEWS),
                        score(query, "Council meets", (mention + OTHER_NEWS).repeat(4)),
                        score(query, "Old harbour grows", mention + OTHER_NEWS),
                        score(query, "Old harbour grows", mention.repeat(4) + OTHER_NEWS)))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void eachOfSeveralWordsCounts() {
        assertThat(score("tesla recall", "News", "Tesla will recall cars. ".repeat(3)))
                .isGreaterThan(score("tesla recall", "News", "Tesla sells cars. ".repeat(20) + "Few recall that."));
    }

    private static double score(String query, String title, String body) {
        return Relevance.of(
                new AnalysedArticle(
                        new ArticleText(title, body, "", List.of(), ArticleFields.NONE, false, Publication.DEFAULT),
                        ENGLISH),
                new PreparedQuery(new QueryParser(QueryLimits.NONE).parse(QueryText.of(query)), ENGLISH));
    }
}

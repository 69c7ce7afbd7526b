package dev.tipoff.bench.words;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.bench.run.BenchFailure;
import dev.tipoff.bench.workload.InputFile;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.text.forms.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A query, an article, and whether the one should match the other.
 *
 * @param language the query's
 */
record WordCase(String query, String language, ArticleText article, boolean matches) {
    private static final QueryParser PARSER = new QueryParser(QueryLimits.NONE);
    private static final ArticleJson ARTICLES = new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES);

    static List<WordCase> read(Path file) {
        List<WordCase> cases = new ArrayList<>();
        List<String> lines = InputFile.lines(file);
        for (int at = 0; at < lines.size(); at++) {
            try {
                if (!lines.get(at).isBlank()) {
                    cases.add(of(JsonInput.parse(lines.get(at).getBytes(UTF_8))));
                }
            } catch (BadInput e) {
                throw new BenchFailure(file + ", line " + (at + 1) + ": " + e.getMessage());
            }
        }
        if (cases.isEmpty()) {
            throw new BenchFailure(file + " has no cases.");
        }
        return cases;
    }

    private static WordCase of(JsonNode line) {
        if (!line.path("query").isTextual()
                || !line.path("matches").isBoolean()
                || !line.path("article").isObject()
                || !(ARTICLES.read(line.path("article")) instanceof Article article)) {
            throw new BadInput("A case needs a query, an article, and matches, which is true or false.");
        }
        String tag = line.path("language").asText("en");
        return new WordCase(
                line.path("query").asText(),
                Language.named(tag).map(Language::code).orElse(tag.toLowerCase(Locale.ROOT)),
                ArticleText.of(article),
                line.path("matches").asBoolean());
    }

    /** By the check that comes before each mail. A query that is refused finds nothing. */
    boolean isFoundByTipoff() {
        try {
            return new AnalysedArticle(article, new DefaultLanguage(Language.ENGLISH))
                    .matches(PARSER.parse(new QueryText(query, language, GrammarVersion.CURRENT)));
        } catch (QueryError refused) {
            return false;
        }
    }
}

package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.ArticleText;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryCost;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.forms.Language;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Analyses articles and queries for this install. Each document records the analysis that it has had. */
@Singleton
// Caffeine loads its class for each combination of features by name, and Quarkus registers only the common ones.
@RegisterForReflection(classNames = {"com.github.benmanes.caffeine.cache.WS", "com.github.benmanes.caffeine.cache.FS"})
public class Analysis {

    /** The field of an alert that has its {@link QueryCost}. */
    public static final String COST = "cost";

    /** Goes up whenever a text would get other terms. Stored alerts and articles then follow by themselves. */
    private static final String VERSION = "3";

    private static final String FIELD = "analysis";
    private static final RawTextCompiler RAW_TEXT = new RawTextCompiler();

    private final DefaultLanguage byDefault;

    /** An article is stored and then percolated, and its terms are kept for as long as it is itself. */
    private final Cache<Article, ArticleTerms> inFlight =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    public Analysis(DefaultLanguage byDefault) {
        this.byDefault = byDefault;
    }

    public AnalysedArticle analyse(ArticleText text) {
        return new AnalysedArticle(text, byDefault);
    }

    public PreparedQuery prepare(ParsedQuery query) {
        return new PreparedQuery(query, byDefault);
    }

    public ArticleTerms terms(Article article) {
        return inFlight.get(article, any -> terms(ArticleText.of(article)));
    }

    public ArticleTerms terms(ArticleText text) {
        return new ArticleTerms(analyse(text), byDefault.unless(text.language(), text.publication()));
    }

    /**
     * The fields by which a stored article is searched. The index keeps neither the terms nor their stamp in the source, so
     * an article that is copied to another index is analysed again.
     */
    public ObjectNode fields(ArticleText text, ArticleTerms terms) {
        return terms.document()
                .put(FIELD, stamp(text.language(), text.publication()))
                .setAll(RawText.write(text));
    }

    /** The fields by which an alert is percolated. */
    public ObjectNode fields(ParsedQuery query, AlertFormat format) {
        if (format == AlertFormat.RAW_TEXT) {
            if (!query.query().isBasic()) {
                throw new BadInput(
                        "The query has an operator or a field that works once the upgrade has rebuilt the alert index. /status says what that waits for.");
            }
            return SearchJson.object(format.field(), RAW_TEXT.compile(query.query()));
        }
        TermCompiler compiler = TermCompiler.forPercolator(prepare(query));
        return SearchJson.object(format.field(), compiler.compile())
                .put(FIELD, stamp(query.language(), query.publication()))
                .put(COST, QueryCost.of(query, byDefault))
                .<ObjectNode>set(AlertArea.FIELD, SearchJson.strings(AlertArea.of(query.query())))
                .set(Needs.FIELD, SearchJson.strings(compiler.needs()));
    }

    /** For the article index, where those that have no terms yet are found as they used to be. */
    public JsonNode search(PreparedQuery query) {
        return PublicationField.within(
                query.publication(),
                SearchJson.any(List.of(
                        TermCompiler.forSearch(query).compile(),
                        SearchJson.filter(
                                List.of(RAW_TEXT.compile(query.query())), List.of(SearchJson.exists(FIELD))))));
    }

    /** A query for the documents that have this field, and had another analysis than they would get now. */
    public JsonNode outdated(String field) {
        Map<Publication, Language> own = byDefault.ofPublications();
        List<JsonNode> current = new ArrayList<>(List.of(
                SearchJson.term(FIELD, VERSION),
                SearchJson.filter(
                        List.of(SearchJson.term(FIELD, stamp(byDefault.install()))),
                        List.of(PublicationField.anyOf(own.keySet())))));
        own.forEach((publication, language) ->
                current.add(PublicationField.within(publication, SearchJson.term(FIELD, stamp(language)))));
        return SearchJson.filter(List.of(SearchJson.exists(field)), current);
    }

    /** A query for the documents of the versions before this one. */
    static JsonNode before(String version) {
        return SearchJson.object(
                "range", SearchJson.object(FIELD, SearchJson.object().put("lt", version)));
    }

    private String stamp(@Nullable Language own, Publication publication) {
        return own != null ? VERSION : stamp(byDefault.of(publication));
    }

    private static String stamp(Language byDefault) {
        return VERSION + '/' + byDefault.code();
    }
}

package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.query.Query.Scope;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.AnalysedText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An article's terms as the fields of {@code terms.json}. Each paragraph is a value of its own, so no phrase spans two.
 * Title, body and summary share a field, which percolates faster than three.
 */
public final class ArticleTerms {

    static final String FIELD = "terms";
    static final String STARTS = "starts";
    static final String VALUES = "values";

    static final List<String> PARTS = List.of(
            words(Scope.ANYWHERE), words(Scope.TITLE), phrases(Scope.ANYWHERE), phrases(Scope.TITLE), STARTS, VALUES);

    /** No term is this, so those that it stands between make no phrase. */
    private static final String APART = " | ";

    private final Language language;
    private final ObjectNode all = SearchJson.object();
    private final ObjectNode withoutSpellings = SearchJson.object();

    ArticleTerms(AnalysedArticle article, Language language) {
        this.language = language;
        for (Scope scope : Scope.values()) {
            List<AnalysedText> texts = article.within(scope);
            all.set(
                    phrases(scope),
                    SearchJson.strings(
                            texts.stream().flatMap(AnalysedText::phraseLines).toList()));
        }
        String starts = article.within(Scope.ANYWHERE).stream()
                .flatMap(AnalysedText::starts)
                .distinct()
                .collect(Collectors.joining(" "));
        all.put(STARTS, starts).set(VALUES, SearchJson.strings(article.values()));
        withoutSpellings.setAll(all);
        for (Scope scope : Scope.values()) {
            addWords(words(scope), article.within(scope));
        }
    }

    static String words(Scope scope) {
        return scope == Scope.TITLE ? "titleWords" : "words";
    }

    static String phrases(Scope scope) {
        return scope == Scope.TITLE ? "titlePhrases" : "phrases";
    }

    public Language language() {
        return language;
    }

    public ObjectNode document(Needs needs) {
        return only(needs, all);
    }

    /**
     * The alerts of the article's own language match this as they do the whole. The percolator counts an alert's terms to
     * choose candidates, and a word that it found by both key and spelling would count for two.
     */
    public ObjectNode documentForOwnLanguage(Needs needs) {
        return only(needs, withoutSpellings);
    }

    private static ObjectNode only(Needs needs, ObjectNode parts) {
        return SearchJson.object(
                FIELD, SearchJson.object().<ObjectNode>setAll(parts).retain(needs.names()));
    }

    private void addWords(String field, List<AnalysedText> texts) {
        Set<String> present = texts.stream().flatMap(AnalysedText::keys).collect(Collectors.toCollection(HashSet::new));
        List<String> paragraphs = texts.stream().flatMap(AnalysedText::keyLines).toList();
        String otherKeys = apart(texts.stream().flatMap(AnalysedText::otherKeys), present);
        String spellings = apart(texts.stream().flatMap(AnalysedText::spellings), present);
        withoutSpellings.set(field, SearchJson.strings(paragraphs).add(otherKeys));
        all.set(field, SearchJson.strings(paragraphs).add(otherKeys).add(spellings));
    }

    private static String apart(Stream<String> terms, Set<String> present) {
        return terms.filter(present::add).collect(Collectors.joining(APART));
    }
}

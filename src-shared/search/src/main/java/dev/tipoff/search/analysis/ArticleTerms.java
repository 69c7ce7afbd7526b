package dev.tipoff.search.analysis;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.Lists;
import dev.tipoff.core.query.Query;
import dev.tipoff.core.query.Query.Scope;
import dev.tipoff.search.client.SearchJson;
import dev.tipoff.text.forms.Language;
import dev.tipoff.text.match.AnalysedText;
import dev.tipoff.text.match.WordPositions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An article's terms as the fields of {@code terms.json} and its successor. Each paragraph is a value of its own, so no phrase spans two.
 * Title, body and summary share a field, which percolates faster than three.
 */
public final class ArticleTerms {

    /**
     * @param forOwnLanguage the alerts of the article's own language match this as they do the whole. The percolator counts an
     *     alert's terms to choose candidates, and a word that it found by both key and spelling would count for two
     */
    public record Percolated(ObjectNode whole, ObjectNode forOwnLanguage) {}

    static final String FIELD = "terms";
    static final String STARTS = "starts";
    static final String VALUES = "values";

    static final String FIELDS = "fields";
    static final String CELLS = "cells";
    static final List<String> PARTS = Stream.concat(
                    Stream.of(Scope.values())
                            .flatMap(scope -> Stream.of(words(scope), phrases(scope), positions(scope))),
                    Stream.of(STARTS, VALUES, FIELDS, CELLS))
            .toList();

    /** Among the positions, after the title, the body and the summary. */
    static final String TEXT_END = "/t";

    /** A distance is measured by as many ends of words as it may span, so even a short text must have that many. */
    private static final int FEWEST_WORDS = Query.Proximity.WIDEST_GAP + 2;

    /** No term is this, so those that it stands between make no phrase. */
    private static final String APART = " | ";

    private final AnalysedArticle article;
    private final Language language;
    private final ObjectNode all = SearchJson.object();
    private final ObjectNode withoutSpellings = SearchJson.object();

    ArticleTerms(AnalysedArticle article, Language language) {
        this.article = article;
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
        all.put(STARTS, starts);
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

    static String positions(Scope scope) {
        return scope == Scope.TITLE ? "titlePositions" : "positions";
    }

    public Language language() {
        return language;
    }

    ArticleFields fields() {
        return article.text().fields();
    }

    /** For the article index. */
    ObjectNode document() {
        return document(Needs.ALL, all, others(Needs.ALL, ListTags.NONE));
    }

    /** @param lists all of them, if they are needed */
    public Percolated forPercolator(Needs needs, Lists lists) {
        boolean withPositions =
                Stream.of(Scope.values()).anyMatch(scope -> needs.names().contains(positions(scope)));
        ObjectNode others = others(needs, new ListTags(article, lists, needs.languages(), withPositions));
        return new Percolated(document(needs, all, others), document(needs, withoutSpellings, others));
    }

    private ObjectNode others(Needs needs, ListTags tags) {
        ArticleFields fields = fields();
        ObjectNode parts =
                SearchJson.object().put(CELLS, FieldTerms.cells(fields).collect(Collectors.joining(" ")));
        parts.set(FIELDS, FieldTerms.of(fields));
        parts.set(VALUES, SearchJson.strings(article.values()).addAll(SearchJson.strings(tags.values())));
        Stream.of(Scope.values())
                .filter(scope -> needs.names().contains(positions(scope)))
                .forEach(scope -> parts.put(positions(scope), positionsOf(article.within(scope), tags)));
        return parts;
    }

    private static String positionsOf(List<AnalysedText> texts, ListTags tags) {
        StringBuilder terms = new StringBuilder(WordPositions.WORD_END);
        int words = 0;
        for (AnalysedText text : texts) {
            text.positions().writeTo(terms, word -> tags.marksAt(text, word));
            terms.append(' ').append(TEXT_END);
            words += text.positions().size();
        }
        return terms.append((' ' + WordPositions.WORD_END).repeat(Math.max(0, FEWEST_WORDS - words)))
                .toString();
    }

    private static ObjectNode document(Needs needs, ObjectNode words, ObjectNode others) {
        return SearchJson.object(
                FIELD,
                SearchJson.object()
                        .<ObjectNode>setAll(words)
                        .<ObjectNode>setAll(others)
                        .retain(needs.names()));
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

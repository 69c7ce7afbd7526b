package dev.tipoff.core.match;

import dev.tipoff.core.query.Query;
import dev.tipoff.text.match.AnalysedText;
import java.util.BitSet;
import java.util.List;

/**
 * How far an article that matches a query is about its subject, from 0 to 1. Each word or phrase counts for being in the headline,
 * for coming early, and for how often it comes in a text of that length. No other article plays a part, so the order is the same on
 * every install.
 */
public final class Relevance {
    private static final double OF_HEADLINE = 0.35;
    private static final double OF_LEAD = 0.15;
    private static final double OF_MENTIONS = 0.5;
    private static final double LEAD_CHARACTERS = 300;

    /** As in BM25: in a text of this length, two mentions count half of what any number can. */
    private static final double USUAL_CHARACTERS = 2500;

    private Relevance() {}

    public static double of(AnalysedArticle article, PreparedQuery query) {
        return of(article, query.query(), query);
    }

    /** An article is about "tesla recall" as far as it is about both. Alternatives are names of one subject, and add up. */
    private static double of(AnalysedArticle article, Query part, PreparedQuery whole) {
        if (part instanceof Query.All all && !all.required().isEmpty()) {
            return all.required().stream()
                    .mapToDouble(each -> of(article, each, whole))
                    .average()
                    .orElseThrow();
        }
        List<AnalysedText> texts = article.within(Query.Scope.ANYWHERE);
        BitSet inTitle = marks(article, part, whole, texts.get(0));
        BitSet inBody = marks(article, part, whole, texts.get(1));
        BitSet inSummary = marks(article, part, whole, texts.get(2));
        int mentions = runs(inBody) + runs(inSummary);
        int length = article.text().body().length() + article.text().summary().length();
        int first = inSummary.isEmpty() ? inBody.nextSetBit(0) : 0;
        return (inTitle.isEmpty() ? 0 : OF_HEADLINE)
                + (first < 0 ? 0 : OF_LEAD * LEAD_CHARACTERS / (LEAD_CHARACTERS + first))
                + OF_MENTIONS * mentions / (mentions + 1.5 + 0.5 * length / USUAL_CHARACTERS);
    }

    private static BitSet marks(AnalysedArticle article, Query part, PreparedQuery whole, AnalysedText text) {
        BitSet characters = new BitSet();
        article.mark(part, whole, text, characters);
        return characters;
    }

    private static int runs(BitSet characters) {
        return (int) characters.stream()
                .filter(at -> at == 0 || !characters.get(at - 1))
                .count();
    }
}

package dev.tipoff.bench.workload;

import java.util.List;

/** Gives articles numbers that one install has not seen, so that it takes each as new. */
public final class ArticleNumbers {
    private int next;

    public int nextNumber() {
        return next++;
    }

    public NumberedArticle fresh(NumberedArticle article) {
        return NumberedArticle.of(nextNumber(), article.json().deepCopy());
    }

    public List<NumberedArticle> fresh(List<NumberedArticle> articles) {
        return articles.stream().map(this::fresh).toList();
    }
}

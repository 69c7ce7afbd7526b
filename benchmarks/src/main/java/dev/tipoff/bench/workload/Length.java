package dev.tipoff.bench.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** How long the articles of a round are. */
public enum Length {
    /** As the corpus has them. */
    SHORT(1),
    LONG(5);

    private final int joined;

    Length(int joined) {
        this.joined = joined;
    }

    /** Joins the bodies of several under the first one's title, so a round has about as much text at any length. */
    public List<NumberedArticle> from(List<NumberedArticle> articles) {
        List<NumberedArticle> result = new ArrayList<>();
        for (int from = 0; from < articles.size(); from += joined) {
            List<NumberedArticle> parts = articles.subList(from, Math.min(from + joined, articles.size()));
            String body = parts.stream().map(NumberedArticle::body).collect(Collectors.joining("\n\n"));
            result.add(NumberedArticle.of(from, parts.get(0).json().deepCopy().put("body", body)));
        }
        return result;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

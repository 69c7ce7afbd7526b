package dev.tipoff.bench.workload;

import dev.tipoff.servers.inbox.ReceivedMail;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** An article for a reader, both by number. */
public record Hit(int article, int reader) {
    private static final int NO_ARTICLE = -1;

    /** What an immediate mail tells of. */
    public static Hit in(ReceivedMail mail) {
        return new Hit(
                NumberedArticle.linkedFrom(mail.text()).stream().findFirst().orElse(NO_ARTICLE),
                Readers.numberOf(mail.recipient()));
    }

    /** Those of the hits that are of these articles. */
    public static List<Hit> of(List<NumberedArticle> articles, List<Hit> hits) {
        Set<Integer> numbers = articles.stream().map(NumberedArticle::number).collect(Collectors.toSet());
        return hits.stream().filter(hit -> numbers.contains(hit.article())).toList();
    }

    @Override
    public String toString() {
        return "article " + article + " for reader " + reader;
    }
}

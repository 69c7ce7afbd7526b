package dev.tipoff.bench.workload;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.system.client.ArticleRequest;
import java.util.List;
import java.util.StringTokenizer;
import java.util.regex.Pattern;

/**
 * An article whose id and URL are made of its number, so that a match or a mail can be traced to it.
 *
 * @param json what is published
 */
public record NumberedArticle(int number, ObjectNode json) {
    private static final String SITE = "https://news.example.org/";
    private static final Pattern LINK = Pattern.compile(Pattern.quote(SITE) + "(\\d+)");

    public static NumberedArticle of(int number, String title, String body) {
        return of(
                number,
                JsonNodeFactory.instance.objectNode().put("title", title).put("body", body));
    }

    /** Keeps the other fields as the corpus has them. */
    public static NumberedArticle of(int number, ObjectNode fields) {
        return new NumberedArticle(
                number, fields.put("id", Integer.toString(number)).put("url", SITE + number));
    }

    /** The numbers of the articles that a mail's text links to. */
    public static List<Integer> linkedFrom(String text) {
        return LINK.matcher(text)
                .results()
                .map(link -> Integer.parseInt(link.group(1)))
                .toList();
    }

    public String title() {
        return json.path("title").asText("");
    }

    public String body() {
        return json.path("body").asText("");
    }

    public int words() {
        return new StringTokenizer(title() + " " + body()).countTokens();
    }

    public ArticleRequest forApi() {
        return ArticleRequest.of(Integer.toString(number), title(), body()).at(SITE + number);
    }
}

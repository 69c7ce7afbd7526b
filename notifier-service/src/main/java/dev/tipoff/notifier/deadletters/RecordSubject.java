package dev.tipoff.notifier.deadletters;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.search.articles.UrlKeys;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The reader and the articles that a record is about, as far as it can be read: a dead letter may be anything.
 *
 * @param email only a sign-up has one
 */
public record RecordSubject(
        @Nullable String subscriberId,
        @Nullable String email,
        List<String> articleIds,
        @Nullable String url) {

    /** No id is as long, and Cassandra takes no key of any length. */
    private static final int LONGEST_ID = 4000;

    /** For a record that was meant for {@code news}. */
    public static RecordSubject ofArticle(ConsumerRecord<String, byte[]> record) {
        JsonNode article = json(record);
        return new RecordSubject(
                null,
                null,
                id(article.path("id")).or(() -> id(record.key())).stream().toList(),
                article.path("url").textValue());
    }

    /** For a match, a digest, a retry, a sign-up or an event on {@code seen}. A key is the reader, or a retracted article. */
    static RecordSubject ofSubscriber(ConsumerRecord<String, byte[]> record) {
        JsonNode whole = json(record);
        JsonNode task = whole.has("errand") ? whole.path("errand") : whole;
        List<String> articleIds = Stream.concat(
                        task.path("articleIds").valueStream(), task.findValues("articleId").stream())
                .flatMap(node -> id(node).stream())
                .distinct()
                .toList();
        Optional<String> key = id(record.key()).filter(text -> !articleIds.contains(text));
        return new RecordSubject(
                id(task.path("subscriberId")).or(() -> key).orElse(null),
                id(task.path("email")).orElse(null),
                articleIds,
                null);
    }

    public boolean names(String idOrUrl) {
        return articleIds.contains(idOrUrl) || !Collections.disjoint(UrlKeys.of(url), UrlKeys.of(idOrUrl));
    }

    private static JsonNode json(ConsumerRecord<String, byte[]> record) {
        try {
            return RecordJson.read(record.value(), JsonNode.class);
        } catch (BadInput unreadable) {
            return MissingNode.getInstance();
        }
    }

    private static Optional<String> id(JsonNode node) {
        return node.isTextual() || node.isNumber() ? id(node.asText()) : Optional.empty();
    }

    private static Optional<String> id(@Nullable String text) {
        return Optional.ofNullable(text)
                .map(raw -> Text.wellFormed(Text.trim(raw)))
                .filter(id -> !id.isEmpty() && id.length() <= LONGEST_ID);
    }
}

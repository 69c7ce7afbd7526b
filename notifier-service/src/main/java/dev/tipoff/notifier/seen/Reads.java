package dev.tipoff.notifier.seen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.messaging.records.ReadEvent;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads what a site says was read, whether it comes by HTTP or on the topic. */
public final class Reads {

    private static final int MOST_BYTES = 500_000;

    private Reads() {}

    /** @param received stands in for a time that is missing or lies ahead */
    public static ReadEvent parse(JsonNode json, Instant received) {
        Fields fields = new Fields("A seen event", json);
        String subscriberId = fields.raw("subscriberId");
        if (subscriberId == null) {
            throw new BadInput("subscriberId is missing.");
        }
        String idsField = fields.nameInUse("articleIds", "articleId");
        if (fields.get(idsField) == null) {
            throw new BadInput("articleIds is missing. Give a list of texts or numbers.");
        }
        List<String> articleIds = articleIds(requireNonNull(fields.get(idsField)));
        Instant at = requireNonNullElse(fields.instant("at"), received);
        return new ReadEvent(
                AlertJson.subscriberId(subscriberId),
                articleIds,
                (at.isAfter(received) ? received : at).truncatedTo(ChronoUnit.MILLIS));
    }

    /** Each is read as an article's own id is, so that the two are equal. */
    private static List<String> articleIds(JsonNode given) {
        List<String> ids = (given.isArray() ? given.valueStream() : Stream.of(given))
                .map(id -> ArticleJson.id(Fields.scalar("Each item of articleIds", id)))
                .distinct()
                .toList();
        if (ids.stream().mapToLong(id -> id.getBytes(UTF_8).length + 4).sum() > MOST_BYTES) {
            throw new OverLimit(String.format(
                    Locale.US, "The articleIds of one event may have %,d bytes. Send them in parts.", MOST_BYTES));
        }
        return ids;
    }
}

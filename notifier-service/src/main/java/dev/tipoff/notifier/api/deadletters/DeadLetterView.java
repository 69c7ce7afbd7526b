package dev.tipoff.notifier.api.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.notifier.deadletters.DeadLetter;
import dev.tipoff.notifier.deadletters.DeadLetters;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter in the API's JSON.
 *
 * @param value the start of the record, or nothing for a tombstone
 */
@RegisterForReflection
@Schema(name = "DeadLetter")
public record DeadLetterView(
        String id,
        Instant at,
        String cause,
        @Nullable String subscriberId,
        @Nullable String email,
        List<String> articleIds,
        Origin origin,
        @Nullable String key,
        @Nullable String value) {

    @RegisterForReflection
    @Schema(name = "Origin")
    public record Origin(
            @Nullable String topic,
            @Nullable Integer partition,
            @Nullable Long offset,
            @Nullable Instant at) {}

    private static final int BYTES_SHOWN = 2000;

    static DeadLetterView of(DeadLetter letter, DeadLetters.About about) {
        Optional<NewsRecordId> origin = letter.origin();
        byte[] value = letter.value();
        return new DeadLetterView(
                letter.place().id(),
                Instant.ofEpochMilli(letter.record().timestamp()),
                letter.cause(),
                about.subscriberId(),
                about.email(),
                about.articleIds(),
                new Origin(
                        letter.originTopic().orElse(null),
                        origin.map(NewsRecordId::partition).orElse(null),
                        origin.map(NewsRecordId::offset).orElse(null),
                        origin.map(NewsRecordId::time).orElse(null)),
                letter.record().key(),
                value == null ? null : new String(value, 0, Math.min(value.length, BYTES_SHOWN), UTF_8));
    }
}

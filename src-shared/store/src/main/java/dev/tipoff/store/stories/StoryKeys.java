package dev.tipoff.store.stories;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.story.Story;
import dev.tipoff.store.cassandra.BatchedLookup;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.cassandra.Cassandra.Call;
import dev.tipoff.store.ledger.LedgerSettings;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** Lists articles under the keys of their {@link Story}, for as long as the ledger can say that one of them was told. */
@Singleton
public class StoryKeys {
    public record Listed(String articleId, Instant date) {}

    private static final int WRITES_AT_ONCE = 16;

    private final Cassandra cassandra;
    private final BatchedLookup lists;
    private final int ttl;

    StoryKeys(Cassandra cassandra, LedgerSettings settings) {
        this.cassandra = cassandra;
        this.lists = new BatchedLookup(cassandra, "story-keys.get");
        this.ttl = Math.toIntExact(settings.retention().toSeconds());
    }

    public Uni<Void> add(Story story, Collection<String> keys) {
        return Each.run(
                keys,
                WRITES_AT_ONCE,
                key -> cassandra.write(Call.of("story-keys.put", key, story.date(), story.articleId(), ttl)));
    }

    /** The newest 2,000. Those who ask at the same time share a request. */
    public Uni<List<Listed>> under(String key) {
        return lists.rows(key)
                .map(rows -> rows.stream()
                        .map(row -> new Listed(
                                requireNonNull(row.getString("article_id")), requireNonNull(row.getInstant("date"))))
                        .toList());
    }

    /** The articles of about its date that share a text key with the story, each once for every key that it shares. */
    public Uni<List<String>> sharingText(Story story) {
        return Each.slice(
                story.textKeys(),
                BatchedLookup.KEYS_A_REQUEST,
                keys -> cassandra.all(
                        Call.of(
                                "story-keys.between",
                                keys,
                                story.date().minus(Story.SPAN),
                                story.date().plus(Story.SPAN)),
                        row -> requireNonNull(row.getString("article_id"))));
    }
}

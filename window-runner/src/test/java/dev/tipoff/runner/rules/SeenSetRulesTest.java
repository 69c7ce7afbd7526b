package dev.tipoff.runner.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.seen.SeenEvent;
import dev.tipoff.store.seen.SeenSetWriter;
import dev.tipoff.store.seen.SeenSets;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What delivery appends to a seen set, and what merges it into the row's maps. */
@QuarkusTest
class SeenSetRulesTest extends InProcessInstall {
    @Inject
    SeenSets sets;

    @Inject
    SeenSetWriter writer;

    @Inject
    Cassandra cassandra;

    private final String reader = UUID.randomUUID().toString();

    @Test
    void mailsSeldomRewriteTheSetAndEachShowsAtOnce() {
        add(SeenEvent.Kind.READ, "a0");
        Set<Long> writeTimes = new HashSet<>();

        for (int mail = 0; mail < 100; mail++) {
            add(SeenEvent.Kind.NOTIFIED, "a" + mail);
            assertThat(done(sets.unread(reader)).articleIds()).hasSize(mail);
            writeTimes.add(row().getLong("written"));
        }

        assertThat(done(sets.of(reader)).notified()).hasSize(100);
        assertThat(writeTimes).hasSizeLessThan(15);
    }

    @Test
    void aReadMergesAllThatWasAppended() {
        add(SeenEvent.Kind.NOTIFIED, "one");
        add(SeenEvent.Kind.NOTIFIED, "two words");

        add(SeenEvent.Kind.READ, "one");

        assertThat(row().getMap("notified", String.class, Instant.class)).containsOnlyKeys("one", "two words");
        assertThat(done(sets.unread(reader)).articleIds()).containsExactly("two words");
        assertThat(done(sets.readOf(reader, "one")).hasRead("one")).isTrue();
        assertThat(done(sets.readOf(reader, "two words")).hasRead("two words")).isFalse();
    }

    @Test
    void anErasureRemovesWhatWasAppendedAndWhatComesNextIsKept() {
        add(SeenEvent.Kind.NOTIFIED, "before");

        done(writer.markErased(reader).chain(() -> writer.purge(reader)));
        add(SeenEvent.Kind.NOTIFIED, "replayed");
        assertThat(row().getFormattedContents()).doesNotContain("before", "replayed");

        clock.advance(Duration.ofSeconds(1));
        add(SeenEvent.Kind.NOTIFIED, "after");
        assertThat(done(sets.of(reader)).notified()).containsOnlyKeys("after");
    }

    private void add(SeenEvent.Kind kind, String articleId) {
        done(writer.add(reader, List.of(new SeenEvent(kind, List.of(articleId), clock.instant()))));
    }

    private Row row() {
        String key = HexFormat.of().formatHex(Sha256.of(reader.getBytes(UTF_8)));
        return done(cassandra.first(Cassandra.Call.of("seen-sets.get", List.of(key)), row -> row))
                .orElseThrow();
    }
}

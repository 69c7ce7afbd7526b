package dev.tipoff.bench.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Readers;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives readers a month of history, written straight to the tables, in the form that every release reads. */
final class PastMonth {
    static final String DESCRIPTION = "a month of history: a mail of 5 articles each day, 2 of which were read";

    private static final int DAYS = 30;
    private static final int ARTICLES_A_DAY = 5;
    private static final int READS_A_DAY = 2;
    private static final int READERS_AT_ONCE = 8;
    private static final String TTL = " USING TTL " + Duration.ofDays(DAYS).toSeconds();

    private record Statements(
            PreparedStatement ledger, PreparedStatement history, PreparedStatement event, PreparedStatement set) {}

    private final Install install;
    private final Set<Integer> given = new HashSet<>();

    PastMonth(Install install) {
        this.install = install;
    }

    /** To those who have none yet. */
    void giveTo(Collection<Integer> readers) {
        List<Integer> newcomers = readers.stream().filter(given::add).toList();
        StepProgress progress = new StepProgress("a month of history", newcomers.size());
        try (CqlSession session = Stores.cassandra(install.setting("tipoff.cassandra.contact-points"))) {
            String into = "INSERT INTO " + install.prefix() + "tipoff.";
            Statements statements = new Statements(
                    session.prepare(into
                            + "ledger (subscriber_id, destination, entry, owner, attempt, sent, at, plan) VALUES (?, 'mail', ?, ?, ?, true, ?, '')"
                            + TTL),
                    session.prepare(into
                            + "history (subscriber_id, at, event, destination, outcome, frequency, article_ids, alert_ids, detail) VALUES (?, ?, 'past', 'mail', 'SENT', 'DAILY', ?, ['past'], '')"
                            + TTL),
                    session.prepare(into
                            + "seen_events (subscriber_id, received, event, kind, at, ids) VALUES (?, ?, ?, ?, ?, ?)"
                            + TTL),
                    session.prepare(into
                            + "seen_sets (subscriber_hash, read, notified, unread, waiting, cleared) VALUES (?, ?, ?, ?, {}, 0)"
                            + TTL));
            for (int first = 0; first < newcomers.size(); first += READERS_AT_ONCE) {
                newcomers.subList(first, Math.min(newcomers.size(), first + READERS_AT_ONCE)).stream()
                        .flatMap(reader -> rowsOf(Readers.id(reader), statements))
                        .map(rows -> session.executeAsync(rows).toCompletableFuture())
                        .toList()
                        .forEach(CompletableFuture::join);
                progress.reached(first);
            }
            // A month's compactions are no part of what is measured next.
            Polling.until(
                    () -> newcomers.isEmpty()
                            || session.execute("SELECT kind FROM system_views.sstable_tasks")
                                            .one()
                                    == null,
                    Duration.ofMinutes(10));
        }
        progress.finish();
    }

    private static Stream<Statement<?>> rowsOf(String reader, Statements statements) {
        BatchStatementBuilder rows = BatchStatement.builder(BatchType.UNLOGGED);
        Map<String, Instant> notified = new HashMap<>();
        Map<String, Instant> read = new HashMap<>();
        for (int day = 0; day < DAYS; day++) {
            Instant at = Instant.now().minus(Duration.ofDays(day).plusHours(3));
            long micros = at.toEpochMilli() * 1000;
            List<String> ids = IntStream.range(day * ARTICLES_A_DAY, (day + 1) * ARTICLES_A_DAY)
                    .mapToObj(number -> "earlier-article-" + number)
                    .toList();
            for (String id : ids) {
                rows.addStatement(
                        statements.ledger().bind(reader, "article:" + id, "digest:daily_" + day, new UUID(0, day), at));
                notified.put(id, at);
            }
            ids.subList(0, READS_A_DAY).forEach(id -> read.put(id, at));
            rows.addStatement(statements.history().bind(reader, at, ids))
                    .addStatement(statements.event().bind(reader, micros, "mail", "NOTIFIED", at, ids))
                    .addStatement(
                            statements.event().bind(reader, micros, "read", "READ", at, ids.subList(0, READS_A_DAY)));
        }
        Map<String, Instant> unread = new HashMap<>(notified);
        unread.keySet().removeAll(read.keySet());
        return Stream.of(
                rows.build(),
                statements
                        .set()
                        .bind(HexFormat.of().formatHex(Sha256.of(reader.getBytes(UTF_8))), read, notified, unread));
    }
}

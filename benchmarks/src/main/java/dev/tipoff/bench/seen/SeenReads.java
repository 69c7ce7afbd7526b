package dev.tipoff.bench.seen;

import static dev.tipoff.system.client.Texts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.bench.measure.Latencies;
import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.run.HttpConnection;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.client.SeenApi.Read;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Stores;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reading a seen set from its aggregated row, beside putting it together from the raw events. */
public record SeenReads(int samples) {

    private static final List<Integer> EVENTS = List.of(10, 100, 1000);
    private static final int READERS = 10;

    private record Ids(Set<String> items) {}

    public void run(Install install, BenchReport report) {
        EVENTS.forEach(events -> load(install, events));
        List<List<String>> rows = new ArrayList<>(List.of(Latencies.header("a reader's set")));
        boolean agree = true;
        String keyspace = install.prefix() + "tipoff";
        try (CqlSession session = Stores.cassandra(install.setting("tipoff.cassandra.contact-points"));
                HttpConnection http = HttpConnection.to(install.api())) {
            PreparedStatement aggregated =
                    session.prepare("SELECT read FROM " + keyspace + ".seen_sets WHERE subscriber_hash = ?");
            PreparedStatement raw =
                    session.prepare("SELECT kind, at, ids FROM " + keyspace + ".seen_events WHERE subscriber_id = ?");
            // The first round warms up.
            for (int round = 0; round < 2; round++) {
                rows.subList(1, rows.size()).clear();
                for (int events : EVENTS) {
                    StepProgress.say("reading sets of %,d events", events);
                    Latencies ofApi = new Latencies();
                    Latencies ofRow = new Latencies();
                    Latencies ofRaw = new Latencies();
                    for (int sample = 0; sample < samples; sample++) {
                        String id = reader(events, sample % READERS);
                        String hash = sha256(id);
                        String answer = ofApi.time(() -> http.get("/api/subscribers/" + id + "/seen"));
                        Map<String, Instant> row = ofRow.time(() -> requireNonNull(requireNonNull(
                                        session.execute(aggregated.bind(hash)).one())
                                .getMap(0, String.class, Instant.class)));
                        Map<String, Instant> merged = ofRaw.time(() -> merge(session.execute(raw.bind(id))));
                        agree &= row.size() == events
                                && row.equals(merged)
                                && Json.read(answer, Ids.class).items().equals(row.keySet());
                    }
                    rows.add(ofApi.row(text("%,d events: through the API", events)));
                    rows.add(ofRow.row("  the aggregated row, by CQL"));
                    rows.add(ofRaw.row("  the raw rows, by CQL, aggregated here"));
                }
            }
        }
        report.heading("seen: reading a set");
        report.line("One request at a time, the three ways in turn, over %d readers of each size.", READERS);
        report.table(rows);
        report.line("The target is under 10 ms at the 99th percentile.");
        report.check("all three ways give each reader's whole set", agree);
    }

    private static void load(Install install, int events) {
        new SeenApi(install.api())
                .report(IntStream.range(0, events * READERS)
                        .mapToObj(n -> new Read(reader(events, n / events), List.of("article-" + n), null))
                        .toList());
        install.kafka().awaitIdle(SeenApi.SEEN);
    }

    private static Map<String, Instant> merge(Iterable<Row> events) {
        Map<String, Instant> read = new HashMap<>();
        for (Row event : events) {
            Instant at = requireNonNull(event.getInstant(1));
            requireNonNull(event.getList(2, String.class))
                    .forEach(id -> read.merge(id, at, (one, other) -> one.isAfter(other) ? one : other));
        }
        return read;
    }

    private static String reader(int events, int number) {
        return "of-" + events + "-" + number;
    }

    private static String sha256(String id) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(id.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every Java platform has SHA-256", e);
        }
    }
}

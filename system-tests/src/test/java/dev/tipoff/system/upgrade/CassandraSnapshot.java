package dev.tipoff.system.upgrade;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Stores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** An install's keyspace, as Cassandra describes it, and its rows with their write times. They no longer expire. */
record CassandraSnapshot(FixtureFolder folder, String address) {
    record SavedRow(String table, long written, JsonNode row) {}

    private static final String KEYSPACE = FixtureFolder.PREFIX + "tipoff";

    void save() throws IOException {
        List<String> schema = new ArrayList<>();
        List<SavedRow> rows = new ArrayList<>();
        try (CqlSession session = Stores.cassandra(address)) {
            for (Row part : session.execute("DESCRIBE KEYSPACE " + KEYSPACE)) {
                schema.add(part.getString("create_statement").replaceAll("\\s+", " "));
                if (part.getString("type").equals("table")) {
                    rows.addAll(rowsOf(session, part.getString("name")));
                }
            }
        }
        folder.write("cassandra-schema", schema);
        folder.write("cassandra-rows", rows);
    }

    /** @param topicIds the new id of each Kafka topic by its old one, since rows name them */
    void restore(Map<String, String> topicIds) throws IOException {
        try (CqlSession session = Stores.cassandra(address)) {
            folder.read("cassandra-schema", String.class).forEach(session::execute);
            for (SavedRow saved : folder.read("cassandra-rows", SavedRow.class)) {
                String row = saved.row().toString();
                for (Map.Entry<String, String> id : topicIds.entrySet()) {
                    row = row.replace(id.getKey(), id.getValue());
                }
                session.execute(
                        "INSERT INTO " + KEYSPACE + "." + saved.table() + " JSON ? USING TIMESTAMP " + saved.written(),
                        row);
            }
        }
    }

    private static List<SavedRow> rowsOf(CqlSession session, String table) {
        String writeTime = session
                .execute(
                        "SELECT column_name, kind FROM system_schema.columns WHERE keyspace_name = ? AND table_name = ?",
                        KEYSPACE,
                        table)
                .all()
                .stream()
                .filter(column -> column.getString("kind").equals("regular"))
                .map(column -> "WRITETIME(" + column.getString("column_name") + ")")
                .findFirst()
                .orElse("(bigint) 1");
        String from = " FROM " + KEYSPACE + "." + table;
        Iterator<Row> times = session.execute("SELECT " + writeTime + from).iterator();
        return session.execute("SELECT JSON *" + from).all().stream()
                .map(row -> new SavedRow(table, times.next().getLong(0), Json.read(row.getString(0), JsonNode.class)))
                .toList();
    }
}

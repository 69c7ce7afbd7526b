package dev.tipoff.bench.delivery;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.tipoff.bench.measure.Comparison;
import dev.tipoff.bench.run.StepProgress;
import dev.tipoff.bench.workload.Hit;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Stores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Delivery as one would first write it: look in Cassandra whether the mail was sent, send it, and write that it was. It
 * keeps its connection open and is handed finished mails, so it reads no alert or article and renders nothing.
 */
final class SerialLoop implements AutoCloseable {
    private final SlowRelay relay = new SlowRelay();
    private final SmtpConnection line;
    private final CqlSession session;
    private final PreparedStatement check;
    private final PreparedStatement record;
    private final List<Hit> owed = new ArrayList<>();

    SerialLoop(Install install) throws IOException {
        line = new SmtpConnection(relay.port());
        session = Stores.cassandra(install.setting("tipoff.cassandra.contact-points"));
        // In the install's keyspace, so it is dropped with the install.
        String table = install.prefix() + "tipoff.serial_loop";
        session.execute(
                "CREATE TABLE IF NOT EXISTS " + table + " (reader int, article int, PRIMARY KEY (reader, article))");
        check = session.prepare("SELECT article FROM " + table + " WHERE reader = ? AND article = ?");
        record = session.prepare("INSERT INTO " + table + " (reader, article) VALUES (?, ?)");
    }

    /** Sends as many of the mails as the time allows, and gives how many that is a second. */
    double rate(List<SlowRelay.Arrival> mails, int seconds) throws IOException {
        long start = System.nanoTime();
        int done = 0;
        while (done < mails.size() && StepProgress.secondsSince(start) < seconds) {
            SlowRelay.Arrival next = mails.get(done++);
            Hit hit = next.hit();
            owed.add(hit);
            if (session.execute(check.bind(hit.reader(), hit.article())).one() == null) {
                line.send(
                        next.mail().recipient(), SmtpConnection.data(next.mail().raw()));
                session.execute(record.bind(hit.reader(), hit.article()));
            }
        }
        return done / StepProgress.secondsSince(start);
    }

    /** Of all that it has sent. Ask once. */
    Comparison<Hit> outcome() {
        return Comparison.of(
                owed, relay.take().stream().map(SlowRelay.Arrival::hit).toList());
    }

    @Override
    public void close() throws IOException {
        try (relay;
                session) {
            line.close();
        }
    }
}

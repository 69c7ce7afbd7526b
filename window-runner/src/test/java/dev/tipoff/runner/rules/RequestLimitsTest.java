package dev.tipoff.runner.rules;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.limits.RequestLimits;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@QuarkusTest
class RequestLimitsTest extends InProcessInstall {
    @Inject
    Cassandra cassandra;

    @Inject
    Prefix prefix;

    @Test
    void aRequestIsCountedUntilItsWholePeriodIsOver() {
        RequestLimits.Rule rule = new RequestLimits.Rule("test", 1, Duration.ofHours(1));
        String who = UUID.randomUUID().toString();
        try (CqlSession session = session()) {
            Instant asked = Instant.now();
            assertThat(done(new RequestLimits(cassandra, clock).take(rule, who)))
                    .isEmpty();

            Row row = requireNonNull(session.execute(
                            "SELECT currentTimestamp(), TTL(times) FROM " + prefix.before("tipoff.allowances")
                                    + " WHERE who = ?",
                            Sha256.key(rule.name(), who))
                    .one());
            Instant expiry =
                    Instant.ofEpochSecond(requireNonNull(row.getInstant(0)).getEpochSecond() + row.getInt(1));
            assertThat(expiry).isAfterOrEqualTo(asked.plus(rule.period()));
        }
    }
}

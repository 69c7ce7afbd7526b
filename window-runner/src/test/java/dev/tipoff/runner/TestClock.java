package dev.tipoff.runner;

import io.quarkus.test.Mock;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** The install's clock in this module's tests. It stands still, just after a full hour, until a test moves it. */
@Mock
@Singleton
public class TestClock extends Clock {
    private final Instant start = Instant.now().truncatedTo(ChronoUnit.HOURS).plusSeconds(60);
    private volatile Instant now = start;

    public synchronized void advance(Duration time) {
        now = now.plus(time);
    }

    public void reset() {
        now = start;
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.fixed(now, zone);
    }
}

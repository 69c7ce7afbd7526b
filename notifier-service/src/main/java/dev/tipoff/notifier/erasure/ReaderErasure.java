package dev.tipoff.notifier.erasure;

import dev.tipoff.delivery.erasure.Erasures;
import dev.tipoff.notifier.auth.Audit;
import dev.tipoff.notifier.auth.Caller;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Erases a subscriber, and logs and counts who had it done. */
@Singleton
public class ReaderErasure {
    private final Erasures erasures;
    private final MeterRegistry metrics;

    ReaderErasure(Erasures erasures, MeterRegistry metrics) {
        this.erasures = erasures;
        this.metrics = metrics;
    }

    public Uni<Void> byClient(String subscriberId, Caller caller) {
        return erase(subscriberId, "The client " + caller.name(), "client");
    }

    public Uni<Void> byReader(String subscriberId) {
        return erase(subscriberId, "The reader", "reader");
    }

    Uni<Void> forLackOfAlerts(String subscriberId) {
        return erase(subscriberId, "tipoff.subscribers.erase-after", "no-alerts");
    }

    /** An erasure that ends in an outage has been made in part, so it is logged too. */
    private Uni<Void> erase(String subscriberId, String who, String cause) {
        return erasures.erase(subscriberId)
                .onFailure()
                .invoke(() -> Audit.log(who, "began to erase " + Audit.subscriber(subscriberId)))
                .invoke(() -> {
                    Audit.log(who, "erased " + Audit.subscriber(subscriberId));
                    metrics.counter("tipoff.erasures", "by", cause).increment();
                });
    }
}

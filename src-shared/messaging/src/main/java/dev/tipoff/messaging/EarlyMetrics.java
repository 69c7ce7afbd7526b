package dev.tipoff.messaging;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;

/** The extension may connect Prometheus's registry only after the start, and what was counted until then would be lost. */
@Singleton
class EarlyMetrics {

    void connect(@Observes @Priority(1) StartupEvent event, @Any Instance<MeterRegistry> registries) {
        registries.stream()
                .filter(registry -> !registry.equals(Metrics.globalRegistry))
                .forEach(Metrics.globalRegistry::add);
    }
}

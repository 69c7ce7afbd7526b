package dev.tipoff.messaging;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;

/** The extension may connect Prometheus's registry only after the start, and what was counted until then would be lost. */
@Singleton
class EarlyMetrics {

    /** The global registry is an alternative, so an {@code Instance} would give that one alone. */
    void connect(@Observes @Priority(1) StartupEvent event, BeanManager beans) {
        beans.getBeans(MeterRegistry.class, Any.Literal.INSTANCE).stream()
                .map(bean -> (MeterRegistry)
                        beans.getReference(bean, MeterRegistry.class, beans.createCreationalContext(bean)))
                .filter(registry -> !registry.equals(Metrics.globalRegistry))
                .forEach(Metrics.globalRegistry::add);
    }
}

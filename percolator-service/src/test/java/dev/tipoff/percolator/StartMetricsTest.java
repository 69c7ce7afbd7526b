package dev.tipoff.percolator;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.ObserverMethod;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Whether Quarkus connects Prometheus before or after the start differs from build to build, so this undoes it first. */
@QuarkusTest
class StartMetricsTest {
    @Inject
    BeanManager beans;

    @Test
    void whatIsCountedDuringTheStartReachesPrometheus() {
        List<MeterRegistry> exporters = List.copyOf(Metrics.globalRegistry.getRegistries());
        exporters.forEach(Metrics.globalRegistry::remove);
        try {
            StartupEvent start = new StartupEvent();
            beans.resolveObserverMethods(start).stream()
                    .filter(observer -> observer.getBeanClass().getName().startsWith("dev.tipoff."))
                    .filter(observer -> observer.getPriority() < ObserverMethod.DEFAULT_PRIORITY)
                    .forEach(observer -> observer.notify(start));
            Metrics.counter("counted.during.start").increment();
        } finally {
            exporters.forEach(Metrics.globalRegistry::add);
        }

        assertThat(exporters)
                .map(exporter -> exporter.counter("counted.during.start").count())
                .containsExactly(1.0);
    }
}

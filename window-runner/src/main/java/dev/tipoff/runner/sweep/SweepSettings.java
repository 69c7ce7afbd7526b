package dev.tipoff.runner.sweep;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

@ConfigMapping(prefix = "tipoff.sweep")
public interface SweepSettings {

    @WithDefault("60s")
    Duration interval();

    @WithDefault("10s")
    Duration grace();

    @WithDefault("5")
    int maxDrains();

    @WithDefault("50000")
    int recordsPerDrain();

    @WithDefault("24h")
    Duration keepSpent();

    @WithDefault("processes")
    DrainKind drains();

    /** The suspended CronJob whose {@code jobTemplate} each drain Job is made from. */
    @WithDefault("tipoff-drain")
    String jobTemplate();

    enum DrainKind {
        PROCESSES,
        JOBS
    }
}

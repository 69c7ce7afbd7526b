package dev.tipoff.runner;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

@Singleton
class RunnerStartup {

    /** This observer comes after that of the messaging extension, which connects the emitter that jobs need. */
    void start(@Observes StartupEvent event, Scheduler scheduler) {
        scheduler.resume();
    }
}

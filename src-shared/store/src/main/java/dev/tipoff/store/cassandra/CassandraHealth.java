package dev.tipoff.store.cassandra;

import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.health.api.Wellness;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheckResponse;

/** Shown under /q/health, and no part of readiness: what does not need Cassandra goes on without it. */
@Wellness
@Singleton
class CassandraHealth implements AsyncHealthCheck {

    private final Cassandra cassandra;

    CassandraHealth(Cassandra cassandra) {
        this.cassandra = cassandra;
    }

    @Override
    public Uni<HealthCheckResponse> call() {
        return cassandra
                .mark()
                .replaceWith(HealthCheckResponse.up("cassandra"))
                .onFailure()
                .recoverWithItem(HealthCheckResponse.down("cassandra"));
    }
}

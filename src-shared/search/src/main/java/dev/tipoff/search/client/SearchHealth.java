package dev.tipoff.search.client;

import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.health.api.Wellness;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheckResponse;

/** Shown under /q/health, and no part of readiness: what does not need Elasticsearch goes on without it. */
@Wellness
@Singleton
class SearchHealth implements AsyncHealthCheck {

    private final Elasticsearch cluster;
    private final Indices indices;

    SearchHealth(Elasticsearch cluster, Indices indices) {
        this.cluster = cluster;
        this.indices = indices;
    }

    @Override
    public Uni<HealthCheckResponse> call() {
        return cluster.search(
                        indices.alerts() + "," + indices.articles(),
                        SearchJson.object().put("size", 0))
                .replaceWith(HealthCheckResponse.up("elasticsearch"))
                .onFailure()
                .recoverWithItem(failure -> HealthCheckResponse.named("elasticsearch")
                        .down()
                        .withData("problems", String.valueOf(failure.getMessage()))
                        .build());
    }
}

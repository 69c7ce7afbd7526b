package dev.tipoff.notifier.metrics;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.health.api.AsyncHealthCheck;
import io.smallrye.health.api.HealthRegistry;
import io.smallrye.health.api.Wellness;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.jboss.logging.Logger;

/**
 * Runs the {@link OperationalCheck}s for the status page, the health report and the metrics. A result serves for a few
 * seconds, and a check that hangs is not begun again.
 */
@Singleton
public class CheckResults {

    /** @param checked false where the one problem is that the check could not be made */
    public record Result(String name, List<String> problems, boolean checked) {}

    private static final Logger LOG = Logger.getLogger(CheckResults.class);
    private static final Duration FRESH = Duration.ofSeconds(3);
    private static final Duration TIME_LIMIT = Duration.ofSeconds(5);

    private final List<OperationalCheck> checks;
    private final AsyncCache<String, Result> latest =
            Caffeine.newBuilder().expireAfterWrite(FRESH).buildAsync();

    CheckResults(Instance<OperationalCheck> checks) {
        this.checks = checks.stream()
                .sorted(Comparator.comparing(OperationalCheck::name))
                .toList();
    }

    public Uni<List<Result>> all() {
        return Each.map(checks, checks.size(), this::of);
    }

    void addToHealth(@Observes StartupEvent event, @Wellness HealthRegistry health) {
        checks.forEach(check ->
                health.register(check.name(), (AsyncHealthCheck) () -> of(check).map(CheckResults::health)));
    }

    private Uni<Result> of(OperationalCheck check) {
        return Uni.createFrom()
                .completionStage(() -> latest.get(
                                check.name(), (name, executor) -> run(check).subscribeAsCompletionStage())
                        .copy())
                .ifNoItem()
                .after(TIME_LIMIT)
                .recoverWithItem(() -> unchecked(
                        check,
                        "The check " + check.name() + " had no answer within " + TIME_LIMIT.toSeconds() + " seconds."));
    }

    private static Uni<Result> run(OperationalCheck check) {
        return Uni.createFrom()
                .deferred(check::problems)
                .map(problems -> new Result(check.name(), problems, true))
                .onFailure()
                .recoverWithItem(failure -> {
                    if (failure instanceof Outage) {
                        return unchecked(check, String.valueOf(failure.getMessage()));
                    }
                    LOG.errorf(failure, "The check %s failed", check.name());
                    return unchecked(
                            check,
                            "The check " + check.name() + " failed. The cause is in the log of notifier-service.");
                });
    }

    private static Result unchecked(OperationalCheck check, String why) {
        return new Result(check.name(), List.of(why), false);
    }

    private static HealthCheckResponse health(Result result) {
        return result.problems().isEmpty()
                ? HealthCheckResponse.up(result.name())
                : HealthCheckResponse.named(result.name())
                        .down()
                        .withData("problems", String.join(" ", result.problems()))
                        .build();
    }
}

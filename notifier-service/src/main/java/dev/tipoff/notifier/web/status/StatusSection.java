package dev.tipoff.notifier.web.status;

import dev.tipoff.core.flow.Outage;
import io.quarkus.qute.TemplateData;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One part of a page, or why it is missing. A server that is away costs a page only the parts that need it. */
@TemplateData
public record StatusSection<T>(@Nullable T value, @Nullable String problem) {

    private static final Logger LOG = Logger.getLogger(StatusSection.class);
    private static final Duration TIME_LIMIT = Duration.ofSeconds(5);

    /** @param from the server that is asked */
    static <T> Uni<StatusSection<T>> of(String from, Uni<T> answer) {
        return answer.map(value -> new StatusSection<T>(value, null))
                .onFailure()
                .recoverWithItem(failure -> new StatusSection<T>(null, explain(from, failure)))
                .ifNoItem()
                .after(TIME_LIMIT)
                .recoverWithItem(() -> new StatusSection<T>(
                        null, from + " did not answer within " + TIME_LIMIT.toSeconds() + " seconds."));
    }

    Optional<T> known() {
        return Optional.ofNullable(value);
    }

    private static String explain(String from, Throwable failure) {
        if (failure instanceof Outage) {
            return String.valueOf(failure.getMessage());
        }
        LOG.errorf(failure, "Asking %s for the status page failed", from);
        return "Asking " + from + " failed. The cause is in the log of notifier-service.";
    }
}

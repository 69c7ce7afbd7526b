package dev.tipoff.core.flow;

import io.smallrye.mutiny.Uni;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** One run of a {@code @Scheduled} method. A run that fails is made up for by the next. */
public final class BackgroundJob {
    private static final Logger LOG = Logger.getLogger(BackgroundJob.class);

    private BackgroundJob() {}

    /** @param what names the work in the log. Outages are not logged: the work that waits on them does that */
    public static Uni<Void> run(String what, Supplier<Uni<Void>> work) {
        return Uni.createFrom().<Void>deferred(work::get).onFailure().recoverWithItem(failure -> {
            LOG.logf(
                    failure instanceof Outage ? Logger.Level.DEBUG : Logger.Level.WARN, "%s failed: %s", what, failure);
            return null;
        });
    }
}

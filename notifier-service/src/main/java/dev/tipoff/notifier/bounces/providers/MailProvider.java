package dev.tipoff.notifier.bounces.providers;

import dev.tipoff.notifier.bounces.BounceReport;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
import java.util.List;

/** One provider's webhook. */
interface MailProvider {
    /** In its path, its settings and the metrics. */
    String name();

    boolean isConfigured();

    /** The bounces and complaints in a request, once that is shown to come from the provider. If not, it fails with {@link #refusal}. */
    Uni<List<BounceReport>> read(MultiMap headers, byte[] body);

    static ProblemException refusal(String why) {
        return new ProblemException(Problem.Kind.UNAUTHORIZED, why);
    }
}

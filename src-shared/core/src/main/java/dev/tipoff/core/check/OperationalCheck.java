package dev.tipoff.core.check;

import io.smallrye.mutiny.Uni;
import java.util.List;

/**
 * One thing that can go wrong in an install while its servers answer. Each notifier runs every bean of this type every
 * few seconds, for {@code /status}, {@code /q/health/well} and the metric {@code tipoff_problems}.
 */
public interface OperationalCheck {

    /** Its name in the health report and in the metric, such as {@code alert-index}. Alert rules depend on it. */
    String name();

    /**
     * Each says what is wrong and what to do, whichever process met it. None names a reader, since health is open to
     * all who reach the port. It fails with an {@code Outage} where a server that it asks is away.
     */
    Uni<List<String>> problems();
}

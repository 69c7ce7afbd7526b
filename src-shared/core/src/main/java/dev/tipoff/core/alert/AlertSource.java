package dev.tipoff.core.alert;

import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The alerts as they truly are, which the alert index is made from. */
public interface AlertSource {

    /** Those of the alerts that exist, as they are this moment, in the order of the ids. */
    Uni<List<Alert>> get(Collection<String> ids);

    /** Some of the alerts that follow this one, or the first, in an order of the source's own. None follow the last. */
    Uni<List<Alert>> page(@Nullable String afterId);
}

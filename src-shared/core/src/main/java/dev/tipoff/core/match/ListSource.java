package dev.tipoff.core.match;

import dev.tipoff.core.query.NamedList;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;

/** The named lists as they truly are, which the copy for matching is made from. */
public interface ListSource {
    Uni<List<NamedList.Summary>> summaries();

    Uni<Optional<NamedList>> get(String name);
}

package dev.tipoff.notifier.deadletters;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * What a replay came to. Letters that cannot be replayed go on waiting.
 *
 * @param refusals why, for the first hundred of those
 */
@RegisterForReflection
public record Replayed(long replayed, long refused, List<Refused> refusals) {
    @RegisterForReflection
    @Schema(name = "Refusal")
    public record Refused(String id, String detail) {}

    static final Replayed NOTHING = new Replayed(0, 0, List.of());
    private static final int MOST_LISTED = 100;

    Replayed plus(Replayed other) {
        return new Replayed(
                replayed + other.replayed,
                refused + other.refused,
                Stream.concat(refusals.stream(), other.refusals.stream())
                        .limit(MOST_LISTED)
                        .toList());
    }
}

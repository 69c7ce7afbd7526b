package dev.tipoff.notifier.lookup;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.store.hold.Hold;
import java.util.List;
import java.util.Optional;

/** What keeps everybody's mail waiting just now. */
record Stoppages(Optional<Hold.State> hold, List<String> relayProblems) {

    Optional<Finding> of(Destination destination) {
        if (hold.isPresent()) {
            String reason = hold.get().reason();
            return Optional.of(Reason.ON_HOLD.because(
                    "All delivery is on hold" + (reason.isEmpty() ? "" : " (" + reason + ")")
                            + ". ./tipoff resume ends that.",
                    hold.get().since()));
        }
        return destination.kind() == Destination.Kind.MAIL && !relayProblems.isEmpty()
                ? Optional.of(
                        Reason.AWAITING_RELAY.because("Mail waits for the relay. " + String.join(" ", relayProblems)))
                : Optional.empty();
    }
}

package dev.tipoff.notifier.lookup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.publication.PublicationSet;
import io.quarkus.qute.TemplateData;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * All that an id or an address names.
 *
 * @param barred why the address that was asked for gets no mail, whether or not anybody has it
 * @param more further subscribers have the address
 * @param within the publications that were searched
 */
public record FoundReaders(
        String who,
        @Nullable Finding barred,
        List<Request> requests,
        List<Subscriber> subscribers,
        boolean more,
        PublicationSet within) {

    /** @param barred why the address gets no mail */
    public record Subscriber(
            String id,
            @Nullable EmailAddress address,
            @Nullable Finding barred,
            List<Alert> alerts) {

        /** Why nothing can be sent to one of this subscriber's destinations. */
        Optional<Finding> unreachable(Destination destination) {
            if (destination.kind() != Destination.Kind.MAIL) {
                return Optional.empty();
            }
            return address == null
                    ? Optional.of(Reason.NO_ADDRESS.because("The subscriber has no address."))
                    : Optional.ofNullable(barred);
        }
    }

    /** An alert that an address was asked to confirm, and has not. */
    @RegisterForReflection
    @TemplateData
    @Schema(name = "UnconfirmedRequest")
    public record Request(
            String subscriberId,
            String alertId,
            @Nullable String query,
            String email,
            Instant askedAt,
            Instant expiresAt) {}

    /** The answer where there is no subscriber to ask about. */
    Finding withoutSubscriber() {
        if (barred != null) {
            return barred;
        }
        return requests.isEmpty()
                ? Reason.NO_SUCH_SUBSCRIBER.because("No address is on record for " + who + ", and no alert. The reader"
                        + " never subscribed, did not confirm in time, has another address now, or was erased.")
                : Reason.UNCONFIRMED.because(
                        "The reader asked for an alert, and has not confirmed it.",
                        requests.get(0).askedAt());
    }
}

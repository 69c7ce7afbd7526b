package dev.tipoff.delivery.check;

import dev.tipoff.delivery.channel.Channels;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.history.OutcomeSubject;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Finds out whether a destination can be written to just now, and on behalf of which alerts. */
@Singleton
public class Addressees {
    public record Addressee(Recipient recipient, SubscriberAlerts alerts) {}

    private final Channels channels;
    private final AlertStore alerts;

    Addressees(Channels channels, AlertStore alerts) {
        this.channels = channels;
        this.alerts = alerts;
    }

    public Uni<Addressee> of(OutcomeSubject subject) {
        return Uni.combine()
                .all()
                .unis(
                        channels.of(subject.destination()).address(subject.subscriberId()),
                        SubscriberAlerts.load(alerts, subject.subscriberId(), subject.alertIds()))
                .with(Addressee::new);
    }
}

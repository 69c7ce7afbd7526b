package dev.tipoff.delivery.check;

import dev.tipoff.delivery.channel.Channels;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.store.history.OutcomeSubject;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;

/** Finds out whether a destination can be written to just now, and on behalf of which alerts. */
@Singleton
public class Addressees {
    public record Addressee(Recipient recipient, SubscriberAlerts alerts) {}

    private final Channels channels;
    private final AlertIndex index;

    Addressees(Channels channels, AlertIndex index) {
        this.channels = channels;
        this.index = index;
    }

    public Uni<Addressee> of(OutcomeSubject subject) {
        return Uni.combine()
                .all()
                .unis(
                        channels.of(subject.destination()).address(subject.subscriberId()),
                        SubscriberAlerts.load(index, subject.subscriberId(), subject.alertIds()))
                .with(Addressee::new);
    }
}

package dev.tipoff.delivery.channel.mail;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.publication.Publication;
import io.quarkus.mailer.reactive.ReactiveMailer;
import java.util.Map;

/** Whom each publication's mail is from, and the mailer that signs for it. */
record Senders(Map<Publication, Sender> byPublication) {
    record Sender(FromAddress from, ReactiveMailer mailer) {}

    Sender of(Publication publication) {
        return requireNonNull(byPublication.get(publication), publication.name());
    }

    /** Whether a relay that refuses one may take another. */
    boolean areSeveral() {
        return byPublication.values().stream()
                        .map(sender -> sender.from().address())
                        .distinct()
                        .count()
                > 1;
    }
}

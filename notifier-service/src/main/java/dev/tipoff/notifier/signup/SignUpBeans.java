package dev.tipoff.notifier.signup;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.store.cassandra.Cassandra;
import dev.tipoff.store.subscribers.PendingAddresses;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;

@Singleton
class SignUpBeans {
    @Produces
    @Singleton
    PendingAddresses pendingAddresses(Cassandra cassandra, Clock clock, PageSettings settings) {
        if (settings.confirmWithin().toSeconds() < 1) {
            throw new BadInput("tipoff.pages.confirm-within must be a second or more.");
        }
        return new PendingAddresses(cassandra, clock, settings.confirmWithin());
    }
}

package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.OutageLog;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.core.flow.RoundRobinQueue;
import dev.tipoff.delivery.channel.Turn;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Lets as many sends run at once as there are connections, with each article or window taking its turn. While the relay is
 * unavailable it lets one through at a time, with growing pauses, and the rest wait without a claim.
 */
@Singleton
public class SendSlots {

    private static final Backoff PAUSES = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(4));

    private final int capacity;
    private final Lane usual;
    private final Lane slow;
    private int failures;
    private boolean pausing;

    private static final class Lane {
        final int capacity;
        final RoundRobinQueue<UniEmitter<? super Void>> waiting = new RoundRobinQueue<>();
        int taken;

        Lane(int capacity) {
            this.capacity = capacity;
        }

        boolean canAdmit() {
            return !waiting.isEmpty() && taken < capacity;
        }
    }

    SendSlots(MailersRuntimeConfig mailers) {
        this.capacity = MailerProducer.settingsIn(mailers).maxPoolSize();
        this.usual = new Lane(capacity);
        this.slow = new Lane(Math.max(1, capacity / 4));
    }

    /** Completes once a slot is free. */
    Uni<Turn> take(String group) {
        return take(usual, group);
    }

    /** Mail that has timed out before shares a quarter of the slots, so that it cannot hold them all again. */
    Uni<Turn> takeForSlowMail() {
        return take(slow, "");
    }

    /** To be told of each send before its slot is given back. */
    synchronized void note(boolean slowDown) {
        if (!slowDown) {
            failures = 0;
        } else if (!pausing) {
            pausing = true;
            OutageLog.countFailedTry();
            Pause.of(PAUSES.after(++failures)).subscribe().with(over -> {
                resume();
                admit();
            });
        }
    }

    private Uni<Turn> take(Lane lane, String group) {
        Turn slot = () -> {
            free(lane);
            admit();
        };
        return Uni.createFrom()
                .<Void>emitter(turn -> {
                    enqueue(lane, group, turn);
                    admit();
                })
                .replaceWith(slot);
    }

    private void admit() {
        for (UniEmitter<? super Void> turn = next(); turn != null; turn = next()) {
            turn.complete(null);
        }
    }

    private synchronized @Nullable UniEmitter<? super Void> next() {
        int allowed = failures > 0 ? 1 : capacity;
        // The only slot goes to the mail that is more likely to be taken.
        Lane lane = slow.canAdmit() && (allowed > 1 || !usual.canAdmit()) ? slow : usual;
        if (pausing || !lane.canAdmit() || usual.taken + slow.taken >= allowed) {
            return null;
        }
        lane.taken++;
        return lane.waiting.remove();
    }

    private synchronized void enqueue(Lane lane, String group, UniEmitter<? super Void> turn) {
        lane.waiting.add(group, turn);
    }

    private synchronized void free(Lane lane) {
        lane.taken--;
    }

    private synchronized void resume() {
        pausing = false;
    }
}

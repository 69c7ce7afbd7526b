package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Pause;
import dev.tipoff.delivery.channel.Turn;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Lets as many sends run at once as there are connections, in the order in which they asked. While the relay is
 * unavailable it lets one through at a time, with growing pauses, and the rest wait without a claim.
 */
@Singleton
public class SendSlots {

    private static final Backoff PAUSES = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(4));

    private final int capacity;
    private final Queue<UniEmitter<? super Void>> waiting = new ArrayDeque<>();
    private int taken;
    private int failures;
    private boolean pausing;

    SendSlots(MailersRuntimeConfig mailers) {
        this.capacity = MailerProducer.settingsIn(mailers).maxPoolSize();
    }

    /** Completes once a slot is free. */
    Uni<Turn> take() {
        Turn slot = () -> {
            free();
            admit();
        };
        return Uni.createFrom()
                .<Void>emitter(turn -> {
                    enqueue(turn);
                    admit();
                })
                .replaceWith(slot);
    }

    /** To be told of each answer before its slot is given back. */
    public synchronized void note(RelayAnswer answer) {
        if (answer.kind() != RelayAnswer.Kind.UNAVAILABLE) {
            failures = 0;
        } else if (!pausing) {
            pausing = true;
            Pause.of(PAUSES.after(++failures)).subscribe().with(over -> {
                resume();
                admit();
            });
        }
    }

    private void admit() {
        for (UniEmitter<? super Void> turn = next(); turn != null; turn = next()) {
            turn.complete(null);
        }
    }

    private synchronized @Nullable UniEmitter<? super Void> next() {
        if (pausing || waiting.isEmpty() || taken >= (failures > 0 ? 1 : capacity)) {
            return null;
        }
        taken++;
        return waiting.remove();
    }

    private synchronized void enqueue(UniEmitter<? super Void> turn) {
        waiting.add(turn);
    }

    private synchronized void free() {
        taken--;
    }

    private synchronized void resume() {
        pausing = false;
    }
}

package dev.tipoff.delivery.check;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.publish.MatchPublisher;
import dev.tipoff.search.articles.ArticleDocument;
import dev.tipoff.store.history.DigestMatches;
import dev.tipoff.store.ledger.Ledger;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Carries out the {@link Effect}s of a check, and waits out any outage. */
@Singleton
public class EffectRunner {
    private static final int WRITES_AT_ONCE = 16;

    private final MatchPublisher matches;
    private final KafkaPublisher publisher;
    private final OutcomeRecorder recorder;
    private final Ledger ledger;
    private final DigestMatches counted;

    EffectRunner(
            MatchPublisher matches,
            KafkaPublisher publisher,
            OutcomeRecorder recorder,
            Ledger ledger,
            DigestMatches counted) {
        this.counted = counted;
        this.matches = matches;
        this.publisher = publisher;
        this.recorder = recorder;
        this.ledger = ledger;
    }

    public Uni<Void> run(List<Effect> effects) {
        Map<Boolean, List<Effect>> handOvers =
                effects.stream().collect(Collectors.partitioningBy(Effect.HandOver.class::isInstance));
        return Each.run(requireNonNull(handOvers.get(true)), WRITES_AT_ONCE, this::untilDone)
                .chain(() -> Each.run(requireNonNull(handOvers.get(false)), 1, this::untilDone));
    }

    private Uni<Void> untilDone(Effect effect) {
        return RetryPolicy.STANDARD.with(() -> carryOut(effect));
    }

    private Uni<Void> carryOut(Effect effect) {
        if (effect instanceof Effect.ToQueue queued) {
            return matches.immediate(List.of(queued.match()));
        }
        if (effect instanceof Effect.ToWindow moved) {
            return matches.toOpenWindow(moved.schedule(), moved.entry());
        }
        if (effect instanceof Effect.SetAside letter) {
            return publisher.giveUp(letter.match(), letter.cause());
        }
        if (effect instanceof Effect.Note note) {
            return recorder.note(note.outcome(), note.subject(), note.detail());
        }
        if (effect instanceof Effect.KeepMatches kept) {
            return counted.put(
                    kept.section(),
                    kept.articleIds().stream().map(ArticleDocument::key).toList());
        }
        if (effect instanceof Effect.Release release) {
            return ledger.release(release.claim());
        }
        return recorder.confirm((Effect.Confirm) effect);
    }
}

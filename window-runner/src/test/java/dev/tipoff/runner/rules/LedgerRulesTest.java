package dev.tipoff.runner.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.pipeline.DeliveryPipeline.Result;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.runner.RunnerServers;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import dev.tipoff.store.ledger.LedgerEntry;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Claims, leases, retries and the burst limit, through the delivery pipeline. */
@QuarkusTest
class LedgerRulesTest extends InProcessInstall {
    private static final Duration LEASE = Duration.ofSeconds(45);

    @Inject
    Ledger ledger;

    private final String reader = UUID.randomUUID().toString();

    @BeforeEach
    void subscribe() {
        subscribe(reader, "storm", Schedule.immediate());
    }

    @Test
    void aMatchThatComesAgainIsNotSentAgain() {
        Match match = match("a");

        assertThat(List.of(deliver(match), deliver(match))).containsExactly(Result.SENT, Result.NOT_SENT);
        assertThat(mailsTo(reader)).hasSize(1);
    }

    @Test
    void anUnsentClaimIsTakenOverAfterItsLeaseAndNotBefore() {
        Match match = match("a");
        Claim dead = new Claim(
                reader,
                Destination.MAIL,
                LedgerEntry.of(match.articleId()),
                UUID.randomUUID(),
                false,
                clock.instant().plus(LEASE),
                null);
        assertThat(done(ledger.claim(dead, null))).isTrue();
        assertThat(done(ledger.claim(dead, null))).as("its own repeat").isTrue();

        clock.advance(LEASE.minusMillis(1));
        assertThat(deliver(match)).isEqualTo(Result.POSTPONED);
        assertThat(mailsTo(reader)).isEmpty();

        clock.advance(Duration.ofMillis(1));
        assertThat(deliver(match)).isEqualTo(Result.SENT);
    }

    @Test
    void aSendHoldsItsClaimForOneAndAHalfTimeOuts() {
        Match match = match("a");
        List<Claim> duringSend = new CopyOnWriteArrayList<>();
        RunnerServers.inbox.onData(mail -> {
            claimOn(match).ifPresent(duringSend::add);
            return Reply.accept();
        });

        deliver(match);

        assertThat(duringSend)
                .map(Claim::sent, Claim::at)
                .containsExactly(tuple(false, clock.instant().plus(LEASE)));
        assertThat(claimOn(match).orElseThrow().sent()).isTrue();
    }

    @Test
    void aRefusalEndsTheLeaseAndTheLastOneReleasesTheClaim() {
        Match match = match("a");
        RunnerServers.inbox.onData(mail -> Reply.refuse(451, "Try later"));

        assertThat(done(pipeline.deliver(match, 1))).isEqualTo(Result.POSTPONED);
        assertThat(claimOn(match).orElseThrow().isLeased(clock.instant())).isFalse();
        assertThat(done(pipeline.deliver(match, 2))).isEqualTo(Result.NOT_SENT);
        assertThat(claimOn(match)).isEmpty();
    }

    @Test
    void theBurstLimitCountsTheLastSixtyMinutes() {
        assertThat(deliver(match("a"))).isEqualTo(Result.SENT);
        clock.advance(Duration.ofMinutes(30));
        assertThat(deliver(match("b"))).isEqualTo(Result.SENT);
        clock.advance(Duration.ofMinutes(29));
        assertThat(deliver(match("c"))).isEqualTo(Result.NOT_SENT);
        clock.advance(Duration.ofMinutes(1));
        assertThat(List.of(deliver(match("d")), deliver(match("e")))).containsExactly(Result.SENT, Result.NOT_SENT);
    }

    @Test
    void aDigestClaimsAllOfItsArticlesOrNone() {
        Window window = new Window(Frequency.HOURLY, Instant.EPOCH);
        Function<List<String>, Claim> digest = ids -> new Claim(
                reader,
                Destination.MAIL,
                LedgerEntry.of(window),
                UUID.randomUUID(),
                false,
                Instant.EPOCH,
                new DigestPlan(
                        reader,
                        window.name(),
                        0,
                        ids.stream()
                                .map(id -> new DigestPlan.Item(id, List.of("x")))
                                .toList(),
                        List.of(),
                        Destination.MAIL));
        Supplier<Map<LedgerEntry, Claim>> rows = () -> ledger.read(
                        reader,
                        Destination.MAIL,
                        List.of(LedgerEntry.of(window), LedgerEntry.of("a"), LedgerEntry.of("b"), LedgerEntry.of("c")))
                .await()
                .indefinitely();
        ledger.claim(
                        new Claim(
                                reader,
                                Destination.MAIL,
                                LedgerEntry.of("a"),
                                UUID.randomUUID(),
                                false,
                                Instant.EPOCH,
                                null),
                        null)
                .await()
                .indefinitely();

        assertThat(ledger.claim(digest.apply(List.of("a", "b")), null).await().indefinitely())
                .isFalse();
        assertThat(rows.get()).containsOnlyKeys(LedgerEntry.of("a"));

        Claim first = digest.apply(List.of("b", "c"));
        Claim second = digest.apply(List.of("b"));
        assertThat(ledger.claim(first, null).await().indefinitely()).isTrue();
        assertThat(ledger.claim(second, first).await().indefinitely()).isTrue();
        assertThat(ledger.claim(digest.apply(List.of("b")), first).await().indefinitely())
                .as("a second takeover")
                .isFalse();
        ledger.markSent(second, clock.instant()).await().indefinitely();
        ledger.release(second).await().indefinitely();

        assertThat(rows.get()).containsOnlyKeys(LedgerEntry.of(window), LedgerEntry.of("a"), LedgerEntry.of("b"));
        assertThat(rows.get().get(LedgerEntry.of("b")).sent()).isTrue();
    }

    private Match match(String name) {
        done(index(reader + name, "Storm " + name, ""));
        return new Match(reader, reader + name, List.of(reader + "-storm"), clock.instant(), false, Destination.MAIL);
    }

    private Result deliver(Match match) {
        return done(pipeline.deliver(match, 0));
    }

    private Optional<Claim> claimOn(Match match) {
        return done(ledger.read(reader, Destination.MAIL, LedgerEntry.of(match.articleId())));
    }
}

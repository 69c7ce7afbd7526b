package dev.tipoff.runner.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.delivery.channel.mail.MailSender;
import dev.tipoff.delivery.channel.mail.MailSettings;
import dev.tipoff.delivery.digest.DigestId;
import dev.tipoff.delivery.digest.WindowMatches;
import dev.tipoff.delivery.pipeline.DeliveryPipeline.Result;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.runner.RunnerServers;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import dev.tipoff.store.ledger.SentMails;
import dev.tipoff.store.seen.SeenEvent;
import dev.tipoff.store.seen.SeenSetWriter;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

/** What a digest lists, given what the ledger says of its articles. */
@QuarkusTest
class DigestRulesTest extends InProcessInstall {
    @Inject
    Ledger ledger;

    @Inject
    SentMails sentMails;

    @Inject
    History history;

    @Inject
    MailSender sender;

    @Inject
    MailSettings mailSettings;

    @Inject
    SeenSetWriter seenSets;

    @Inject
    WindowTopics windowTopics;

    private final String reader = UUID.randomUUID().toString();
    private final List<WindowMatches.Placed> entries = new ArrayList<>();
    private Window window;

    /** Each test has hours of its own, and so its own topics. */
    @BeforeEach
    void subscribe(TestInfo test) {
        clock.advance(Duration.ofDays(1 + Math.floorMod(test.getDisplayName().hashCode(), 10_000)));
        window = Schedule.hourly(ZoneOffset.UTC).windowAt(clock.instant());
        subscribe(reader, "storm");
    }

    @Test
    void aWindowGivesOneDigestHoweverOftenItIsDrained() {
        queue("one");
        queue("two");

        assertThat(List.of(drain(), drain())).containsExactly(Result.SENT, Result.NOT_SENT);
        assertThat(mailsTo(reader))
                .singleElement()
                .extracting(ReceivedMail::text)
                .asString()
                .contains("Storm one", "Storm two");
    }

    @Test
    void anArticleThatWasSentIsLeftOutAndOneThatIsOnlyClaimedMovesToTheNextWindow() {
        queue("free");
        Match sent = queue("sent");
        done(sentMails.record(claim(sent), OutcomeSubject.of(sent), clock.instant(), false));
        claim(queue("claimed"));

        drain();

        assertThat(mailsTo(reader).get(0).text()).contains("Storm free").doesNotContain("Storm sent", "Storm claimed");
        assertThat(waitingInNextWindow()).isEqualTo(1);
    }

    @Test
    void theFirstClaimFixesTheContentAndWhatComesLaterMovesToTheNextWindow() {
        queue("early");
        RunnerServers.inbox.onData(mail -> Reply.refuse(451, "Try later"));
        assertThat(drain()).isEqualTo(Result.POSTPONED);
        RunnerServers.inbox.onData(mail -> Reply.accept());

        queue("late");

        assertThat(drain()).isEqualTo(Result.SENT);
        assertThat(mailsTo(reader).get(0).text()).contains("Storm early").doesNotContain("Storm late");
        assertThat(waitingInNextWindow()).isEqualTo(1);
    }

    @Test
    void anUnsentDigestIsTakenOverOnlyWhenItsLeaseIsOverByAClockTenSecondsBehind() {
        Match match = queue("planned");
        DigestPlan plan = new DigestPlan(
                reader,
                window.name(),
                entries.size(),
                List.of(new DigestPlan.Item(match.articleId(), match.alertIds(), 0)),
                List.of(new DigestPlan.Tally(reader + "-storm", 0, clock.instant(), false)),
                Destination.MAIL);
        assertThat(done(ledger.claim(Claim.of(plan, window.end(), null), null))).isTrue();

        assertThat(drain()).as("as the lease ends").isEqualTo(Result.POSTPONED);
        clock.advance(Duration.ofSeconds(10).minusMillis(1));
        assertThat(done(pipeline.deliver(plan, 0))).isEqualTo(Result.POSTPONED);
        assertThat(mailsTo(reader)).isEmpty();

        clock.advance(Duration.ofMillis(1));
        assertThat(done(pipeline.deliver(plan, 0))).isEqualTo(Result.SENT);
        assertThat(mailsTo(reader)).hasSize(1);
    }

    @Test
    void anArticleInAnUnsentDigestIsNotMailedAtOnceAndNorIsOneInASentDigest() {
        Match match = queue("listed");
        RunnerServers.inbox.onData(mail -> Reply.refuse(451, "Try later"));
        drain();
        RunnerServers.inbox.onData(mail -> Reply.accept());

        assertThat(done(pipeline.deliver(match, 0))).isEqualTo(Result.POSTPONED);
        drain();
        assertThat(done(pipeline.deliver(match, 0))).isEqualTo(Result.NOT_SENT);
        assertThat(mailsTo(reader)).hasSize(1);
    }

    @Test
    void aDigestThatIsCheckedAgainAfterWaitingRecordsWhatItLeavesOutOnce() {
        Match kept = queue("kept");
        Match read = queue("read");
        done(seenSets.add(
                reader, List.of(new SeenEvent(SeenEvent.Kind.READ, List.of(read.articleId()), clock.instant()))));
        claim(queue("claimed"));
        clock.advance(Duration.between(clock.instant(), window.end()));
        List<Turn> allConnections = Stream.generate(() -> done(sender.awaitTurn("others")))
                .limit(mailSettings.connections())
                .toList();

        CompletableFuture<Result> result = pipeline.deliver(windowMatches()).subscribeAsCompletionStage();
        Polling.pause(Duration.ofSeconds(2));
        assertThat(done(history.latest(reader, null, 10))).as("while it waits").isEmpty();
        clock.advance(Duration.ofSeconds(3));
        allConnections.forEach(Turn::end);

        assertThat(result.join()).isEqualTo(Result.SENT);
        assertThat(done(history.latest(reader, null, 10)))
                .map(History.Delivery::outcome, delivery -> delivery.subject().articleIds())
                .containsExactlyInAnyOrder(
                        tuple(Outcome.SENT, List.of(kept.articleId())),
                        tuple(Outcome.ALREADY_SEEN, List.of(read.articleId())));
        assertThat(waitingInNextWindow()).isEqualTo(1);
    }

    private Match queue(String name) {
        done(index(reader + name, "Storm " + name, "").chain(articles::refresh));
        Match match =
                new Match(reader, reader + name, List.of(reader + "-storm"), clock.instant(), false, Destination.MAIL);
        entries.add(new WindowMatches.Placed(entries.size(), match));
        return match;
    }

    private Claim claim(Match match) {
        Claim claim = Claim.of(match, Instant.EPOCH, null);
        assertThat(done(ledger.claim(claim, null))).isTrue();
        return claim;
    }

    private Result drain() {
        clock.advance(Duration.between(clock.instant(), window.end()));
        return done(pipeline.deliver(windowMatches()));
    }

    private WindowMatches windowMatches() {
        return new WindowMatches(new DigestId(reader, Destination.MAIL, window), entries.size(), List.copyOf(entries));
    }

    private long waitingInNextWindow() {
        Window next = Schedule.hourly(ZoneOffset.UTC).windowAt(window.end());
        return done(windowTopics.backlogs(next::equals)).stream()
                .mapToLong(Backlog::lag)
                .sum();
    }
}

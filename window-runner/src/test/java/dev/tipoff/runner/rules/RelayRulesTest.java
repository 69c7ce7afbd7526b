package dev.tipoff.runner.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.channel.mail.RelayCheck;
import dev.tipoff.delivery.pipeline.DeliveryPipeline.Result;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.runner.RunnerServers;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.store.relay.RelayAcceptances;
import dev.tipoff.store.relay.RelayProblems;
import dev.tipoff.store.relay.RelayProblems.RelayProblem;
import dev.tipoff.store.relay.SmtpStep;
import dev.tipoff.store.subscribers.KnownAddresses;
import dev.tipoff.store.suppressions.Suppressions;
import dev.tipoff.store.suppressions.Suppressions.Suppression;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whose trouble a failed send is, through the delivery pipeline. */
@QuarkusTest
class RelayRulesTest extends InProcessInstall {
    /** With this many refusals, one more that counts makes a dead letter. */
    private static final int LAST_ATTEMPT = 2;

    private static final Reply UNKNOWN = Reply.refuse(550, "5.1.1 User unknown");

    @Inject
    Suppressions suppressions;

    @Inject
    RelayAcceptances acceptances;

    @Inject
    RelayProblems problems;

    @Inject
    KnownAddresses addresses;

    @Inject
    RelayCheck check;

    private final String article = UUID.randomUUID().toString();
    private Inbox relay;

    /** As on an install that has sent nothing: no earlier mail is later than the clock, or can serve as a control. */
    @BeforeEach
    void startAfresh() {
        relay = RunnerServers.inbox;
        done(index(article, "Storm", ""));
        clock.advance(Duration.between(clock.instant(), done(acceptances.lastBegan()))
                .abs()
                .plusSeconds(1));
        sendHealthyMail();
        done(acceptances.latest()).stream()
                .flatMap(acceptance -> done(addresses.withHash(acceptance.emailHash())).stream())
                .forEach(address -> done(suppressions.add(address, Suppressions.Cause.UNSUBSCRIBE)));
    }

    @AfterEach
    void theProblemClearsWithTheNextMail() {
        relay.resume();
        relay.onRecipient(to -> Reply.accept());
        relay.onData(mail -> Reply.accept());
        sendHealthyMail();
        soon().until(() -> done(problems.all()).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"550, Account suspended", "550, 5.1.1 User unknown", "452, 4.2.2 Mailbox full", "559, Kein Zugang"})
    void aRelayThatRefusesEverybodySuppressesNobodyAndUsesUpNoAttempt(int code, String words) {
        sendHealthyMail();
        relay.onRecipient(to -> Reply.refuse(code, words));
        List<Match> mails = Stream.generate(this::newMail).limit(3).toList();

        assertThat(mails).map(mail -> deliver(mail, LAST_ATTEMPT)).containsOnly(Result.RELAY_DOWN);
        assertThat(mails).map(this::suppression).containsOnly(Optional.empty());
        assertReported("takes no mail", code + " " + words);

        relay.onRecipient(to -> Reply.accept());
        assertThat(mails).map(mail -> deliver(mail, LAST_ATTEMPT)).containsOnly(Result.SENT);
    }

    @Test
    void aRefusalOfEverybodysContentUsesUpNoAttemptEither() {
        relay.onData(mail -> Reply.refuse(554, "Sending is paused for this account"));
        List<Match> mails = Stream.generate(this::newMail).limit(4).toList();
        mails.forEach(mail -> deliver(mail, 0));

        assertThat(mails).map(mail -> deliver(mail, LAST_ATTEMPT)).containsOnly(Result.RELAY_DOWN);
        assertReported("takes no mail", "554 Sending is paused");
    }

    @Test
    void aDeadAddressThatIsTheOnlyMailWaitsUntilTheRelayHasTakenAnother() {
        Match mail = newMail();
        relay.onRecipient(
                to -> isFor(mail, to) ? Reply.refuse(550, "5.1.1 <" + to + ">: User unknown") : Reply.accept());

        for (int attempt = 0; attempt < 5; attempt++) {
            assertThat(deliver(mail, 0)).isEqualTo(Result.POSTPONED);
        }
        assertThat(suppression(mail)).isEmpty();
        assertThat(done(problems.all())).isEmpty();

        String control = sendHealthyMail().subscriberId();

        assertThat(deliver(mail, 0)).isEqualTo(Result.NOT_SENT);
        assertThat(done(suppressions.replyOf(suppression(mail).orElseThrow())).orElseThrow())
                .endsWith("550 5.1.1 (address): User unknown");
        assertThat(mailsTo(control)).hasSize(1);
    }

    @Test
    void theLastRefusalOfAnOutageSuppressesNobody() {
        sendHealthyMail();
        AtomicBoolean over = new AtomicBoolean();
        relay.onRecipient(to -> over.getAndSet(true) ? Reply.accept() : UNKNOWN);
        Match mail = newMail();

        assertThat(deliver(mail, 0)).isEqualTo(Result.POSTPONED);
        assertThat(deliver(mail, 1)).isEqualTo(Result.SENT);
    }

    @ParameterizedTest
    @CsvSource({
        "454, 4.7.1 Relay access denied",
        "550, 5.7.133 RESOLVER.RST.SenderNotAuthenticatedForGroup",
        "550, Account suspended",
        "421, 4.7.0 Too many connections for that domain"
    })
    void oneReadersRefusalEndsAsADeadLetterAndIsNoOutage(int code, String words) {
        sendHealthyMail();
        Match mail = newMail();
        relay.onRecipient(to -> isFor(mail, to) ? Reply.refuse(code, words) : Reply.accept());

        assertThat(deliver(mail, 0)).isEqualTo(Result.POSTPONED);
        assertThat(deliver(mail, LAST_ATTEMPT)).isEqualTo(Result.NOT_SENT);
        assertThat(suppression(mail)).isEmpty();
        assertThat(done(problems.all())).isEmpty();
    }

    @Test
    void aMailThatAloneGetsNoAnswerIsGivenUpAfterThreeCopies() {
        Match mail = newMail();
        relay.onData(copy -> isFor(mail, copy.recipient()) ? Reply.dropLine() : Reply.accept());
        List<Result> results = new ArrayList<>();

        for (int copy = 0; copy < 3; copy++) {
            results.add(deliver(mail, 0));
            sendHealthyMail();
        }

        assertThat(results).containsExactly(Result.RELAY_DOWN, Result.POSTPONED, Result.NOT_SENT);
        assertThat(mailsTo(mail.subscriberId())).hasSize(3);
    }

    @Test
    void anOutageWithoutAnswersGetsFourCopiesAndTheLastIsKeptForItsEnd() {
        Match mail = newMail();
        relay.onData(copy -> Reply.dropLine());
        List<Integer> copies = new ArrayList<>();

        for (int minutes : List.of(0, 1, 1, 1, 7, 1, 60, 10_000)) {
            clock.advance(Duration.ofMinutes(minutes));
            assertThat(deliver(mail, 0)).isIn(Result.RELAY_DOWN, Result.POSTPONED);
            copies.add(mailsTo(mail.subscriberId()).size());
        }

        assertThat(copies).containsExactly(1, 2, 2, 3, 3, 4, 4, 4);
        assertReported("has taken no mail since", "4 times, and gave no answer");

        relay.onData(copy -> Reply.accept());
        sendHealthyMail();
        assertThat(deliver(mail, 0)).isEqualTo(Result.SENT);
    }

    @Test
    void anotherProgramsRefusedLoginIsReportedThoughThisOnesWorks() {
        RelayProblem theirs = new RelayProblem("another-program", SmtpStep.CONNECTION, "535 Bad login");
        done(problems.put(theirs));

        sendHealthyMail();

        assertReported("535 Bad login", "another-program");
        done(problems.remove(theirs));
    }

    @Test
    void anOutageThatAnEndedProgramMetIsProbedWithNoMailDueAndClearsWithIt() {
        relay.stop();
        done(problems.put(new RelayProblem("another-program", SmtpStep.CONNECTION, "Down")));
        soon().until(() -> done(check.problems()).toString().contains("Connection refused"));

        relay.resume();
        done(problems.put(new RelayProblem("another-program", SmtpStep.CONNECTION, "Down a moment ago")));

        soon().until(() -> done(check.problems()).isEmpty());
    }

    private void assertReported(String... words) {
        soon().untilAsserted(() ->
                assertThat(done(check.problems())).singleElement().asString().contains(words));
    }

    private Match sendHealthyMail() {
        clock.advance(Duration.ofSeconds(1));
        Match mail = newMail();
        assertThat(deliver(mail, 0)).isEqualTo(Result.SENT);
        soon().until(() -> done(acceptances.lastBegan()).equals(clock.instant()));
        return mail;
    }

    private Match newMail() {
        String reader = UUID.randomUUID().toString();
        subscribe(reader, "storm", Schedule.immediate());
        return new Match(reader, article, List.of(reader + "-storm"), clock.instant(), false, Destination.MAIL);
    }

    private Result deliver(Match mail, int refusals) {
        return done(pipeline.deliver(mail, refusals));
    }

    private Optional<Suppression> suppression(Match mail) {
        return done(suppressions.of(EmailAddress.parse(mail.subscriberId() + "@example.org")));
    }

    private static boolean isFor(Match mail, String recipient) {
        return recipient.startsWith(mail.subscriberId());
    }

    private static ConditionFactory soon() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(30));
    }
}

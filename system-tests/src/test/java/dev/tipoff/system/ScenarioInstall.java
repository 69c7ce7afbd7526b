package dev.tipoff.system;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Kafka;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** An empty install and its relay, which the scenarios of one class share. They keep apart by {@link Reader}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ScenarioInstall {
    /** Just after a full hour, so no window ends by accident, and so long ago that no clock is set into the future. */
    final Instant morning =
            Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(5)).plus(Duration.parse("PT10H1M"));

    Inbox inbox;
    Install install;
    Kafka kafka;
    Api api;

    @BeforeAll
    void openInstall() {
        inbox = Inbox.start();
        install = new Install(getClass().getSimpleName(), ServerAddresses.forTests(), inbox.port())
                .set("tipoff.retry.first-delay", "1s")
                .set("tipoff.retry.max-delay", "1s")
                // Most steps wait for offsets to be committed.
                .set("mp.messaging.connector.smallrye-kafka.auto.commit.interval.ms", "100");
        kafka = install.kafka();
        api = install.api();
        System.out.println("The logs of " + getClass().getSimpleName() + " are in " + install.folder());
    }

    @AfterEach
    void resetRelay() {
        inbox.onRecipient(recipient -> Reply.accept());
        inbox.onData(mail -> Reply.accept());
        inbox.resume();
    }

    @AfterAll
    void closeInstall() {
        inbox.close();
        if (install != null) {
            install.close();
        }
    }

    static ConditionFactory eventually() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(3));
    }

    /** Returns once all that follows from them, short of a digest, has happened. */
    void publish(ArticleRequest... articles) {
        api.publishAll(List.of(articles));
        kafka.awaitIdle();
    }

    /** The runner's clock alone is set to just after the window. */
    Run.Result drainOnceEnded(UtcWindow window) {
        Duration offset = Duration.between(Instant.now(), window.end().plusSeconds(60));
        return done(install.runner(
                Map.of("tipoff.clock.offset", offset.toString()), "drain", install.prefix() + window.topic()));
    }

    /** Waits for its end, which must be a success. */
    static Run.Result done(Run run) {
        Run.Result result = run.finish();
        assertThat(result.exitCode()).as(result.output()).isZero();
        return result;
    }

    List<ReceivedMail> mailsTo(Reader reader) {
        return inbox.mailsTo(reader.email());
    }

    /** In the order of their arrival. */
    List<ReceivedMail> mailsTo(List<Reader> readers) {
        Set<String> addresses = readers.stream().map(Reader::email).collect(Collectors.toSet());
        return inbox.mails().stream()
                .filter(mail -> addresses.contains(mail.recipient()))
                .toList();
    }

    ReceivedMail onlyMailTo(Reader reader) {
        List<ReceivedMail> mails = mailsTo(reader);
        assertThat(mails).as("mails to %s", reader).hasSize(1);
        return mails.get(0);
    }

    List<String> subjectsTo(Reader reader) {
        return mailsTo(reader).stream().map(ReceivedMail::subject).toList();
    }

    /** What the install has on record for the reader, newest first. */
    List<String> reasons(Reader reader) {
        return api.deliveries(reader.id()).stream().map(Api.Delivery::reason).toList();
    }

    void assertOneMailEach(List<Reader> readers) {
        Map<String, List<ReceivedMail>> byAddress = assertAllReached(readers);
        assertThat(byAddress.values())
                .as("mails to one reader")
                .filteredOn(mails -> mails.size() > 1)
                .isEmpty();
    }

    /** What a crash allows: a second copy of each mail that was in flight. One always is, see {@link #crashAt}. */
    void assertOnlyMailsInFlightRepeated(List<Reader> readers, int mostInFlight) {
        assertThat(assertAllReached(readers).values())
                .filteredOn(mails -> mails.size() > 1)
                .hasSizeBetween(1, mostInFlight)
                .allSatisfy(copies -> {
                    assertThat(copies).hasSize(2);
                    assertThat(copies.get(1).header("Message-ID"))
                            .isNotNull()
                            .isEqualTo(copies.get(0).header("Message-ID"));
                    assertThat(copies.get(1).text()).isEqualTo(copies.get(0).text());
                });
    }

    /** Runs the crash when the relay has taken that many more mails, and has not yet answered for the last. */
    void crashAt(int mails, Runnable crash) {
        AtomicInteger taken = new AtomicInteger();
        inbox.onData(mail -> {
            if (taken.incrementAndGet() == mails) {
                crash.run();
            }
            return Reply.accept();
        });
    }

    /** The relay answers for no mail until it has more than one sender's connections can carry, so two are at work. */
    CountDownLatch holdForSecondSender(int connectionsOfOne) {
        CountDownLatch missing = new CountDownLatch(connectionsOfOne + 1);
        inbox.onData(mail -> {
            missing.countDown();
            try {
                return missing.await(1, TimeUnit.MINUTES) ? Reply.accept() : Reply.dropLine();
            } catch (InterruptedException relayStopped) {
                return Reply.dropLine();
            }
        });
        return missing;
    }

    /** Publishes an article, and has it retracted while the relay still puts off the reader's mail. */
    void retractBeforeItIsMailed(Reader reader, ArticleRequest article, Runnable retract) {
        inbox.onRecipient(to -> to.equals(reader.email()) ? Reply.refuse(450, "4.2.0 Greylisted") : Reply.accept());
        api.publish(article);
        eventually().until(() -> reasons(reader).contains("relay-refused"));
        retract.run();
        kafka.awaitIdle();
        resetRelay();
    }

    private Map<String, List<ReceivedMail>> assertAllReached(List<Reader> readers) {
        Map<String, List<ReceivedMail>> byAddress =
                mailsTo(readers).stream().collect(groupingBy(ReceivedMail::recipient));
        assertThat(readers)
                .as("readers with no mail")
                .filteredOn(reader -> !byAddress.containsKey(reader.email()))
                .isEmpty();
        return byAddress;
    }
}

package dev.tipoff.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From an article to its mail, on an install that was connected to a publisher's existing topic. */
class ImmediateMailScenarios extends StartedInstall {

    @Test
    void theArchiveInAnExistingTopicIsNotMailed() {
        ArticleRequest fresh = EARLY.story();

        publish(fresh);

        assertThat(subjectsTo(EARLY)).containsExactly(fresh.title());
    }

    @Test
    void aMatchingArticleIsMailedAndAnotherIsNot() {
        Reader reader = subscribed();
        ArticleRequest article = reader.story().at("https://example.org/snow");

        publish(article, Reader.story(Reader.newWord()));

        ReceivedMail mail = onlyMailTo(reader);
        assertThat(mail.subject()).isEqualTo(article.title());
        assertThat(mail.text()).contains(article.title(), article.body(), article.url());
        assertThat(mail.html()).contains(article.title(), reader.word(), article.url());
        assertThat(reasons(reader)).containsExactly("sent");
    }

    @Test
    void oneArticleReachesTenThousandAndOnePeopleOnce() {
        String word = Reader.newWord();
        List<Reader> readers = Reader.crowd(10_001, word);
        api.addAll(readers.stream().map(Reader::immediate).toList());

        api.publish(Reader.story(word));
        kafka.awaitIdle(Subscription.OF_SERVICES, Duration.ofMinutes(10));

        assertOneMailEach(readers);
    }

    @Test
    void publishingAgainGivesNoSecondMail() {
        Reader reader = subscribed();
        ArticleRequest article = reader.story();

        publish(article, article);
        publish(article);

        assertThat(subjectsTo(reader)).containsExactly(article.title());
    }

    @Test
    void anEditAlertsOnlyThoseWhoHaveNotHadTheArticle() {
        Reader first = subscribed();
        Reader second = subscribed();
        ArticleRequest article = first.story();
        publish(article);

        publish(article.withText("Corrected", "Both " + first.word() + " and " + second.word() + " are affected."));

        assertThat(subjectsTo(first)).containsExactly(article.title());
        assertThat(subjectsTo(second)).containsExactly("Corrected");
    }

    @Test
    void overlappingAlertsGiveOneMailThatNamesBoth() {
        Reader reader = Reader.alone();
        api.add(reader.immediate(reader.word() + " news"));
        api.add(reader.immediate(reader.word() + " today"));

        publish(reader.story());

        assertThat(onlyMailTo(reader).text())
                .containsPattern("Your alerts: (?=.*" + reader.word() + " news)(?=.*" + reader.word() + " today)");
    }

    @Test
    void aPlainProducersRecordsWorkWithAKeyOrNone() {
        Reader reader = subscribed();
        ArticleRequest keyed = reader.story();
        ArticleRequest keyless = reader.story();

        kafka.produce("news", keyed.id(), Json.write(keyed));
        kafka.produce("news", null, Json.write(keyless));
        kafka.awaitIdle();

        assertThat(subjectsTo(reader)).containsExactlyInAnyOrder(keyed.title(), keyless.title());
    }

    @Test
    void aTombstoneRetracts() {
        Reader reader = subscribed();
        ArticleRequest article = reader.story();

        retractBeforeItIsMailed(reader, article, () -> kafka.produce("news", article.id(), null));
        publish(article);

        assertThat(mailsTo(reader)).isEmpty();
        assertThat(reasons(reader)).contains("retracted");
    }

    @Test
    void aBadRecordGoesToTheDeadLetterTopicWithItsCauseAndTheNextIsDelivered() {
        Reader reader = subscribed();
        ArticleRequest next = reader.story();

        // One key, so that all three are in one partition.
        kafka.produce("news", next.id(), "<article/>");
        kafka.produce("news", next.id(), "{\"id\": \"untitled\"}");
        kafka.produce("news", next.id(), Json.write(next));
        kafka.awaitIdle();

        assertThat(subjectsTo(reader)).containsExactly(next.title());
        assertThat(kafka.read("news-dead-letter"))
                .satisfiesExactlyInAnyOrder(
                        letter -> assertDeadLetter(letter, "<article/>", "JSON"),
                        letter -> assertDeadLetter(letter, "{\"id\": \"untitled\"}", "title"));
    }

    @Test
    void anAddressThatDoesNotExistIsSuppressedAtItsFirstMailAndHoldsUpNobody() {
        publish(subscribed().story());
        Reader gone = subscribed();
        List<Reader> others = othersFollowing(gone);
        AtomicInteger tries = refuse(gone, Integer.MAX_VALUE, 550, "5.1.1 No such user");

        publish(gone.story());

        assertOneMailEach(others);
        assertThat(reasons(gone)).containsExactly("address-refused");

        publish(gone.story());

        assertThat(tries).as("the mail, and the probe that confirmed it").hasValue(2);
        assertThat(reasons(gone)).containsExactly("suppressed", "address-refused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Account suspended", "5.1.1 User unknown"})
    void aRelayThatRefusesEverybodyLosesNoMailAndHasNobodySuppressed(String words) {
        List<Reader> readers = othersFollowing(Reader.alone());
        inbox.onRecipient(to -> Reply.refuse(550, words));

        api.publish(Reader.story(readers.get(0).word()));
        eventually().until(() -> readers.stream().noneMatch(reader -> attempts(reader) == 0));
        inbox.onRecipient(to -> Reply.accept());
        kafka.awaitIdle();

        assertOneMailEach(readers);
    }

    @Test
    void moreRefusedReadersThanMailsInFlightHoldUpNobodyAndEndAsDeadLetters() {
        publish(subscribed().story());
        String word = Reader.newWord();
        List<Reader> refused = Reader.crowd(70, word);
        api.addAll(refused.stream().map(Reader::immediate).toList());
        List<Reader> healthy = othersFollowing(Reader.alone());
        Set<String> addresses = refused.stream().map(Reader::email).collect(toSet());
        AtomicInteger tries = new AtomicInteger();
        inbox.onRecipient(to -> addresses.contains(to) && tries.incrementAndGet() > 0
                ? Reply.refuse(454, "4.7.1 <" + to + ">: Relay access denied")
                : Reply.accept());

        api.publish(Reader.story(word));
        eventually().until(() -> tries.get() > 0);
        publish(Reader.story(healthy.get(0).word()));

        assertOneMailEach(healthy);
        assertThat(tries).hasValue(refused.size() * ATTEMPTS);
        assertThat(refused).allSatisfy(reader -> assertThat(reasons(reader)).startsWith("retries-used-up"));
    }

    @Test
    void aRecipientWhoIsPutOffGetsTheMailLaterAndHoldsUpNobody() {
        Reader full = subscribed();
        List<Reader> others = othersFollowing(full);
        refuse(full, ATTEMPTS - 1, 452, "4.2.2 Mailbox full");

        publish(full.story());

        assertOneMailEach(others);
        Instant arrived = onlyMailTo(full).receivedAt();
        assertThat(mailsTo(others)).allMatch(mail -> mail.receivedAt().isBefore(arrived));
        assertThat(reasons(full)).startsWith("sent").contains("relay-refused");
    }

    @Test
    void aMailWhoseRetriesAreUsedUpIsSetAsideAndCanBeReplayed() {
        Reader full = subscribed();
        List<Reader> others = othersFollowing(full);
        AtomicInteger tries = refuse(full, ATTEMPTS, 452, "4.2.2 Mailbox full");
        ArticleRequest article = full.story();

        publish(article);

        assertOneMailEach(others);
        assertThat(tries).hasValue(ATTEMPTS);
        assertThat(mailsTo(full)).isEmpty();
        assertThat(reasons(full)).startsWith("retries-used-up");
        List<ConsumerRecord<String, String>> setAside = kafka.read("delivery-dead-letter").stream()
                .filter(letter -> letter.key().equals(full.id()))
                .toList();
        assertThat(setAside)
                .singleElement()
                .satisfies(letter -> assertDeadLetter(letter, article.id(), "Mailbox full"));

        kafka.produce("retry", setAside.get(0).key(), setAside.get(0).value());
        kafka.awaitIdle();

        assertThat(subjectsTo(full)).containsExactly(article.title());
    }

    @Test
    void nothingIsLostAndNoAttemptUsedUpWhileTheRelayIsDown() {
        Reader reader = subscribed();
        List<Reader> others = othersFollowing(reader);
        AtomicInteger tries = new AtomicInteger();

        inbox.stop();
        api.publish(reader.story());
        kafka.awaitIdle(Subscription.NEWS);
        eventually().until(() -> new Run(notifier.process()).output().contains("Connection refused"));
        // It comes back by degrees, which makes the outage outlast a mail's attempts.
        inbox.onRecipient(to -> tries.incrementAndGet() <= ATTEMPTS ? Reply.dropLine() : Reply.accept());
        inbox.resume();
        kafka.awaitIdle();

        assertOneMailEach(others);
        assertThat(mailsTo(reader)).hasSize(1);
        assertThat(others).flatMap(this::reasons).doesNotContain("relay-refused");
    }

    @Test
    void mailToADomainThatIsNotAllowedIsHeldBack() {
        Reader inside = subscribed();
        Reader outside = new Reader("outsider", "someone@example.com", inside.word());
        api.add(outside.immediate());

        publish(inside.story());

        assertThat(mailsTo(inside)).hasSize(1);
        assertThat(mailsTo(outside)).isEmpty();
        assertThat(reasons(outside)).containsExactly("domain-not-allowed");
    }

    @Test
    void anArticlePastTheMaximumAgeMailsNobody() {
        Reader reader = subscribed();
        ArticleRequest recent = reader.story().published(Instant.now().minus(Duration.ofDays(6)));

        publish(reader.story().published(Instant.now().minus(Duration.ofDays(8))), recent);

        assertThat(subjectsTo(reader)).containsExactly(recent.title());
    }

    private long attempts(Reader reader) {
        return reasons(reader).stream()
                .filter(reason -> reason.matches("(relay|address)-.*"))
                .count();
    }

    private Reader subscribed() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());
        return reader;
    }

    private List<Reader> othersFollowing(Reader reader) {
        List<Reader> others = Reader.crowd(12, reader.word());
        api.addAll(others.stream().map(Reader::immediate).toList());
        return others;
    }

    /** Gives the count of tries at that address. */
    private AtomicInteger refuse(Reader reader, int times, int code, String text) {
        AtomicInteger tries = new AtomicInteger();
        inbox.onRecipient(to -> to.equals(reader.email()) && tries.incrementAndGet() <= times
                ? Reply.refuse(code, text)
                : Reply.accept());
        return tries;
    }

    private static void assertDeadLetter(ConsumerRecord<String, String> letter, String content, String cause) {
        assertThat(letter.value()).contains(content);
        assertThat(letter.headers().lastHeader("dead-letter-reason").value())
                .asString(UTF_8)
                .contains(cause);
    }
}

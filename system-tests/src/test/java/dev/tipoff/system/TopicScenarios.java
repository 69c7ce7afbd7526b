package dev.tipoff.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.testing.TestServers;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Topics are deleted and refused, and offsets expire, on a broker that gives us only the documented rights. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TopicScenarios extends ScenarioInstall {

    @TempDir
    static Path folder;

    private final Reader ofArchive = Reader.alone();
    private GuardedKafka broker;
    private Service percolator;
    private Service notifier;

    @Override
    @BeforeAll
    void openInstall() {
        inbox = Inbox.start();
        broker = new GuardedKafka(folder);
        TestServers.start(ServerKind.ELASTICSEARCH, ServerKind.CASSANDRA);
        ServerAddresses servers =
                new ServerAddresses(broker.address(), TestServers.elasticsearch(), TestServers.cassandra());
        install = new Install("TopicScenarios", servers, inbox.port())
                .clockAt(morning)
                .set("tipoff.topics.partitions", "2")
                .set("tipoff.immediate.max-per-hour", "1")
                .set("tipoff.pages.subscribe", "true")
                .set("tipoff.pages.mails-per-client", "1000")
                .set("kafka.session.timeout.ms", "4000");
        broker.admit(install);
        kafka = install.kafka();
        api = install.api();
        kafka.createTopic("news", 2);
        kafka.produceAll("news", Reader.stories(3, ofArchive.word()), ArticleRequest::id);
        percolator = install.startPercolator();
        notifier = install.startNotifier();
        Service.awaitReady(percolator, notifier);
    }

    @Override
    @AfterAll
    void closeInstall() {
        try {
            super.closeInstall();
        } finally {
            broker.close();
        }
    }

    @Test
    @Order(1)
    void deletedOpenWindowsStopNothingAndTheirDigestsAreWhole() {
        String word = Reader.newWord();
        Reader hourly = Reader.following(word);
        Reader overflowing = Reader.following(word);
        Reader quiet = Reader.alone();
        Reader bystander = Reader.alone();
        api.addAll(List.of(hourly.hourly(), overflowing.immediate(), bystander.immediate()));
        api.change(api.add(quiet.hourly()).id(), "frequency", "daily");
        List<ArticleRequest> stories = Reader.stories(3, word);
        ArticleRequest quietStory = quiet.story();
        publish(stories.get(0), stories.get(1), quietStory);
        UtcWindow hour = UtcWindow.hourAt(morning);
        UtcWindow day = UtcWindow.dayAt(morning);

        kafka.deleteTopic(hour.topic());
        kafka.deleteTopic(day.topic());
        api.publishAll(List.of(stories.get(2), bystander.story()));

        soon().until(() -> mailsTo(bystander).size() == 1 && kafka.lagOfServicesAnd(List.of()) == 0);
        awaitRestored(hour, day);
        drainOnceEnded(hour);
        drainOnceEnded(day);
        List<String> titles = stories.stream().map(ArticleRequest::title).toList();
        assertThat(onlyMailTo(hourly).text()).contains(titles);
        assertThat(onlyMailTo(quiet).text()).contains(quietStory.title());
        assertThat(mailsTo(overflowing)).hasSize(2);
        assertThat(titles)
                .allSatisfy(title -> assertThat(mailsTo(overflowing))
                        .filteredOn(mail -> mail.text().contains(title))
                        .hasSize(1));
    }

    @Test
    @Order(2)
    void windowsThatMayNotBeCreatedOrWrittenAreReportedAndCostNobodyAMail() {
        String word = Reader.newWord();
        Reader uncreated = Reader.following(word);
        Reader unwritten = Reader.following(word);
        Reader immediate = Reader.following(word);
        UtcWindow first = hourlyIn("Asia/Kolkata", uncreated, 30);
        UtcWindow second = hourlyIn("Asia/Kathmandu", unwritten, 15);
        api.add(immediate.immediate());
        List<Runnable> denials = List.of(
                broker.deny(AclOperation.CREATE, install.prefix() + first.topic()),
                broker.deny(AclOperation.WRITE, install.prefix() + second.topic()),
                broker.deny(AclOperation.DELETE, install.prefix() + second.topic()));
        ArticleRequest story = Reader.story(word);

        api.publish(story);

        soon().until(() -> mailsTo(immediate).size() == 1 && kafka.lagOfServicesAnd(List.of()) == 0);
        assertReported("refuses", first.topic(), second.topic());
        denials.subList(0, 2).forEach(Runnable::run);
        awaitRestored(first, second);
        drainOnceEnded(first);
        drainOnceEnded(second);
        assertThat(List.of(onlyMailTo(uncreated), onlyMailTo(unwritten)))
                .allMatch(digest -> digest.text().contains(story.title()));
        assertThat(kafka.size("news-dead-letter")).isZero();

        kafka.expireOffsets(Subscription.ofWindow(second.topic()));
        Duration daysLater = Duration.between(Instant.now(), morning.plus(Duration.ofDays(3)));
        assertThat(done(install.runner(Map.of("tipoff.clock.offset", daysLater.toString()), "sweep"))
                        .output())
                .contains("Removed " + install.prefix() + first.topic())
                .doesNotContain("Started", second.topic());
        assertReported("will not let a sweep delete", second.topic());
        kafka.deleteTopic(second.topic());
        soon().until(() -> problems().isEmpty());
    }

    @Test
    @Order(3)
    void aWindowThatIsDeletedAndThenRefusedHoldsUpNoOtherMail() {
        String word = Reader.newWord();
        List<Reader> crowd = Reader.crowd(30, word);
        Reader bystander = Reader.alone();
        api.add(bystander.immediate());
        crowd.forEach(reader -> dailyAt(16, reader));
        UtcWindow window = dayEndingAt(16);
        List<ArticleRequest> stories = Reader.stories(3, word);
        publish(stories.get(0));
        Runnable allowAgain = broker.deny(AclOperation.CREATE, install.prefix() + window.topic());

        kafka.deleteTopic(window.topic());
        api.publish(stories.get(1));
        api.publish(stories.get(2));
        api.publish(bystander.story());

        soon().until(() -> mailsTo(bystander).size() == 1 && kafka.lagOfServicesAnd(List.of()) == 0);
        assertReported("refuses", window.topic());
        allowAgain.run();
        awaitRestored(window);
        drainOnceEnded(window);
        assertThat(crowd)
                .allSatisfy(reader -> assertThat(onlyMailTo(reader).text())
                        .contains(stories.stream().map(ArticleRequest::title).toList()));
    }

    @Test
    @Order(4)
    void afterOffsetsHaveExpiredTheArchiveStaysUnreadAndWhatWaitedIsMatchedDespiteAPartitionLimit() {
        Reader daily = Reader.following(ofArchive.word());
        api.add(ofArchive.immediate());
        dailyAt(18, daily);
        percolator.stop();
        kafka.expireOffsets(Subscription.NEWS);
        ArticleRequest unread = ofArchive.story();
        api.publish(unread);

        // Kafka's own limit on the partitions of one request. The notifier asks for fewer, and restores the window.
        install.set("tipoff.topics.window-partitions", "20000");
        percolator.restart().ready();
        install.unset("tipoff.topics.window-partitions");
        kafka.awaitIdle();

        assertThat(kafka.size("news-dead-letter")).isZero();
        assertThat(onlyMailTo(ofArchive).text()).contains(unread.title());
        assertThat(reasons(ofArchive)).hasSize(1);
        UtcWindow evening = dayEndingAt(18);
        awaitRestored(evening);
        drainOnceEnded(evening);
        assertThat(onlyMailTo(daily).text()).contains(unread.title());
    }

    @Test
    @Order(5)
    void signUpsOutliveACrashButNotAnErasureAndRefusedOnesHoldUpNoOther() throws NoSuchAlgorithmException {
        inbox.onRecipient(to -> to.startsWith("late") ? Reply.refuse(450, "4.2.0 Greylisted") : Reply.accept());
        List<String> refused = IntStream.range(0, 70)
                .mapToObj(i -> "late" + i + "@example.org")
                .toList();
        String erased = "late-and-erased@example.org";
        post("/subscribe", "query=harbour&email=" + erased);
        refused.forEach(email -> post("/subscribe", "query=harbour&email=" + email));
        post("/subscribe", "query=harbour&email=prompt@example.org");
        post("/manage", "email=" + ofArchive.email());
        soon().until(() -> inbox.mailsTo("prompt@example.org").size() == 1
                && mailsTo(ofArchive).stream().anyMatch(mail -> !mail.text().contains("Report")));
        soon().until(() -> notifier.metric("tipoff_lag", "tipoff-sign-ups-retry") > 0);

        Http.body(api.request("/subscribers/" + defaultIdOf(erased)).DELETE());
        notifier.kill();
        resetRelay();
        notifier.restart().ready();

        eventually()
                .until(() ->
                        refused.stream().noneMatch(email -> inbox.mailsTo(email).isEmpty()));
        assertThat(inbox.mailsTo(refused.get(0)).get(0).text()).contains("/confirm/");
        kafka.awaitIdle(new Subscription("tipoff-notifier-sign-ups-retry", "tipoff-sign-ups-retry"));
        assertThat(inbox.mailsTo(erased)).isEmpty();
    }

    @Test
    @Order(6)
    void whereAnEarlierReleasesOffsetsHaveExpiredMatchingWaitsForTheOperator() {
        Map<TopicPartition, Long> read = kafka.endOffsets("news");
        Reader reader = Reader.following(ofArchive.word());
        percolator.stop();
        kafka.expireOffsets(Subscription.NEWS);
        kafka.produce("tipoff-install", "offsets." + install.prefix() + Subscription.NEWS.group(), null);
        api.add(reader.immediate());
        ArticleRequest unread = reader.story();
        api.publish(unread);

        Run log = new Run(percolator.restart().process());

        assertReported("have expired", "--reset-offsets");
        soon().until(() -> log.output().contains("--reset-offsets"));
        kafka.commit(Subscription.NEWS, read);
        percolator.ready();
        kafka.awaitIdle();
        assertThat(onlyMailTo(reader).text()).contains(unread.title());
        assertThat(reasons(reader)).hasSize(1);
        soon().until(() -> problems().isEmpty());
    }

    @Test
    @Order(7)
    void deletedStandingTopicsAreCreatedAgainReadFromTheirStartAndReported() {
        List<Reader> readers = Stream.generate(Reader::alone).limit(40).toList();
        api.addAll(readers.stream().map(Reader::immediate).toList());
        Stream.of("news", "immediate", "seen", "tipoff-install").forEach(kafka::deleteTopic);

        api.publishAll(readers.subList(1, 40).stream().map(Reader::story).toList());

        soon().until(() -> mailsTo(readers).size() == 39 && kafka.lagOfServicesAnd(List.of()) == 0);
        assertReported("were deleted", install.prefix() + "immediate", install.prefix() + "news");
        publish(readers.get(0).story());
        assertOneMailEach(readers);
    }

    /** Less than a send to a missing topic blocks for. */
    private static ConditionFactory soon() {
        return eventually().pollInterval(Duration.ofMillis(200)).atMost(Duration.ofSeconds(50));
    }

    private void dailyAt(int hour, Reader reader) {
        api.call(
                "PATCH",
                "/alerts/" + api.add(reader.hourly()).id(),
                Map.of("frequency", "daily", "time", hour + ":00"));
    }

    private UtcWindow dayEndingAt(int hour) {
        return new UtcWindow("daily", morning.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofHours(hour)));
    }

    private UtcWindow hourlyIn(String zone, Reader reader, int endsAtMinute) {
        api.change(api.add(reader.hourly()).id(), "timeZone", zone);
        return new UtcWindow("hourly", morning.truncatedTo(ChronoUnit.HOURS).plus(Duration.ofMinutes(endsAtMinute)));
    }

    /** The check's result may be some seconds old, so the topics are looked at too. */
    private void awaitRestored(UtcWindow... windows) {
        soon().ignoreExceptions()
                .until(() -> Stream.of(windows)
                                .allMatch(window -> kafka.read(window.topic()).stream()
                                        .anyMatch(record -> record.value().contains("saturation")))
                        && problems().isEmpty());
    }

    private void assertReported(String... words) {
        soon().untilAsserted(() -> assertThat(problems()).contains(words));
    }

    private String problems() {
        return Json.read(Http.send(Http.to(notifier.url() + "/q/health/well")).body(), JsonNode.class)
                .path("checks")
                .valueStream()
                .filter(check -> check.path("name").asText().equals("topics"))
                .findFirst()
                .orElseThrow()
                .at("/data/problems")
                .asText();
    }

    private static String defaultIdOf(String email) throws NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(email.getBytes(UTF_8)), 0, 16);
    }

    private void post(String path, String form) {
        assertThat(Http.send(Http.to(notifier.url() + path)
                                .header("Content-Type", "application/x-www-form-urlencoded")
                                .POST(HttpRequest.BodyPublishers.ofString(form)))
                        .statusCode())
                .isLessThan(400);
    }
}

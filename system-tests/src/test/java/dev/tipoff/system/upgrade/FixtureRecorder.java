package dev.tipoff.system.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.local.Installation;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.client.SeenApi;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Kafka;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Uses a released build until it has work in every state, and saves what it stored and sent. It is no test of today's
 * code: {@code system-tests/record-release} runs it.
 */
class FixtureRecorder {
    private final FixtureFolder folder = FixtureFolder.of(System.getProperty("fixture.version"));
    private final ServerAddresses servers = ServerAddresses.forTests();
    private final Map<String, String> links = new TreeMap<>();
    private Inbox inbox;
    private Install install;
    private Kafka kafka;
    private Api api;

    @Test
    void record() throws Exception {
        Installation release = new Installation(Path.of(System.getProperty("fixture.release")));
        try (Inbox relay = Inbox.start();
                ExampleSite site = new ExampleSite();
                Install released = folder.install(servers, relay.port(), release)) {
            inbox = relay;
            install = released.clockAt(Instant.now().truncatedTo(ChronoUnit.HOURS));
            kafka = install.kafka();
            api = install.api();
            record(site);
        }
    }

    private void record(ExampleSite site) throws Exception {
        Service percolator = install.startPercolator();
        Service notifier = install.set("tipoff.retry.attempts", "1").startNotifier();
        Service.awaitReady(percolator, notifier);
        subscribe();
        leaveDeadLetters();
        install.unset("tipoff.retry.attempts");
        notifier.restart().ready();
        sendAndLeaveRetries(site);
        fillWindows();
        String unanswered = killDrainHalfway();
        signUp();
        collectLinks();
        kafka.awaitIdle(SeenApi.SEEN);
        await().until(() -> percolator.metric("tipoff_feed_polls_total") > 0);
        String secret = Json.read(
                        api.call("POST", "/webhooks/secret", Map.of("webhookUrl", ExampleSite.HOOK)), JsonNode.class)
                .path("secret")
                .asText();
        JsonNode alerts =
                Json.read(Http.body(api.request("/alerts")), JsonNode.class).path("items");
        JsonNode export = new SeenApi(api).export("ada");
        Http.body(api.request("/hold?reason=upgrade").PUT(BodyPublishers.noBody()));
        leaveUnreadRecords(notifier, percolator);

        folder.write(
                "output",
                List.of(new ReleaseOutput(
                        install.now(), links, unanswered, site.calls.get(1).id(), secret, export, alerts)));
        try (KafkaSnapshot topics = new KafkaSnapshot(folder, kafka, servers.kafka())) {
            topics.save();
        }
        new SearchSnapshot(folder, servers.elasticsearch()).save();
        new CassandraSnapshot(folder, servers.cassandra()).save();
    }

    private void subscribe() {
        Map.of(
                        "ada", "harbour", "bounced", "harbour", "full", "orchard", "dead", "quarry", "queued", "tunnel",
                        "feed", "glacier")
                .forEach((id, query) -> api.add(alert(id, query, "immediate")));
        api.add(alert("broad", "rain", "hourly"));
        Stream.of("first", "second", "third").forEach(id -> api.add(alert(id, "\"river level\" -football", "hourly")));
        String inFourDays =
                install.now().atZone(ZoneOffset.UTC).getDayOfWeek().plus(4).name();
        api.call(
                "POST",
                "/alerts",
                Map.of(
                        "id",
                        "weekly",
                        "subscriberId",
                        "weekly",
                        "email",
                        "weekly@example.org",
                        "query",
                        "rain OR title:river*",
                        "name",
                        "Wetter, 天気",
                        "frequency",
                        "weekly",
                        "timeZone",
                        "Europe/Vienna",
                        "time",
                        "07:30",
                        "days",
                        inFourDays,
                        "consent",
                        Map.of("at", "2024-05-01T10:00:00Z", "source", "sign-up form")));
        api.call(
                "POST",
                "/alerts",
                Map.of(
                        "id",
                        "hook",
                        "subscriberId",
                        "desk",
                        "query",
                        "harbour OR orchard",
                        "webhookUrl",
                        ExampleSite.HOOK));
        api.change(api.add(alert("left", "harbour", "immediate")).id(), "status", "unsubscribed");
    }

    private void leaveDeadLetters() {
        refuse("dead", 452, "4.2.2 Mailbox full");
        publish("quarry", "Quarry to reopen");
        kafka.produce("news", "dismissed", "not JSON");
        kafka.awaitIdle();
        Http.body(api.request("/dead-letters/news/dismiss").POST(BodyPublishers.noBody()));
        kafka.produce("news", "untitled", "{\"id\": \"untitled\"}");
        kafka.produce("seen", "ada", "{\"subscriberId\": \"ada\"}");
        kafka.awaitIdle();
        kafka.awaitIdle(SeenApi.SEEN);
    }

    private void sendAndLeaveRetries(ExampleSite site) {
        refuse("bounced", 550, "5.1.1 No such user");
        publish("harbour-1", "Harbour wall repaired");
        await().until(() -> site.calls.size() == 1);
        refuse("full", 452, "4.2.2 Mailbox full");
        site.hookStatus = 503;
        publish("orchard", "Orchard harvest is early");
        await().until(() -> kafka.size("webhook-retry-5m") == 1 && kafka.size("retry-5m") == 1);
        api.retract("harbour-withdrawn");
        new SeenApi(api).read("ada", "harbour-read");
    }

    /** The broad alerts saturate, and the hourly one has more than a digest lists. */
    private void fillWindows() {
        publish("rain-0", "Rain on day 0");
        publish("river", "River level falls");
        IntStream.range(1, 22).forEach(day -> publish("rain-" + day, "Rain on day " + day));
    }

    /** Two digests are sent, one is claimed and unanswered, and one is not begun. */
    private String killDrainHalfway() {
        String window = kafka.topics().stream()
                .filter(topic -> topic.startsWith("hourly_"))
                .findFirst()
                .orElseThrow();
        Duration later = Duration.between(Instant.now(), install.now().plus(Duration.ofHours(1)));
        Run drain = install.runner(
                Map.of("tipoff.clock.offset", later.toString(), "tipoff.drain.in-flight", "1"),
                "drain",
                install.prefix() + window);
        inbox.onData(mail -> {
            if (mail.recipient().equals("second@example.org")) {
                drain.process().kill();
            }
            return Reply.accept();
        });
        drain.finish();
        await().until(() -> !inbox.mailsTo("second@example.org").isEmpty());
        assertThat(inbox.mails())
                .map(ReceivedMail::recipient)
                .endsWith("broad@example.org", "first@example.org", "second@example.org");
        return mailTo("second").header("Message-ID");
    }

    private void signUp() {
        Http.body(Http.to(install.publicUrl() + "/subscribe")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString("email=new%40example.org&query=lighthouse")));
        await().until(() -> !inbox.mailsTo("new@example.org").isEmpty());
    }

    private void collectLinks() {
        String signed = api.call("POST", "/subscribers/ada/links", Map.of());
        keepLink("unsubscribe", "unsubscribe", mailTo("first").header("List-Unsubscribe"));
        keepLink("manage in a mail", "manage", mailTo("ada").text());
        keepLink("matches", "matches", mailTo("broad").text());
        keepLink("confirm", "confirm", mailTo("new").text());
        keepLink("feed", "feed", Http.body(api.request("/alerts/ada")));
        Stream.of("subscribe", "manage", "badge").forEach(kind -> keepLink(kind, kind, signed));
    }

    private void leaveUnreadRecords(Service notifier, Service percolator) {
        notifier.stop();
        kafka.produce("news", "tunnel-1", Json.write(article("tunnel-1", "Tunnel closes tonight")));
        kafka.awaitIdle(Subscription.NEWS);
        percolator.stop();
        kafka.produce("news", "tunnel-2", Json.write(article("tunnel-2", "Tunnel opens again")));
        kafka.produce("seen", "weekly", Json.write(new SeenApi.Read("weekly", List.of("rain-21"), install.now())));
    }

    private void keepLink(String name, String kind, String text) {
        Matcher link = Pattern.compile("/" + kind + "/[\\w.-]+").matcher(text);
        assertThat(link.find()).as("a %s link in %s", kind, text).isTrue();
        links.put(name, link.group());
    }

    private ReceivedMail mailTo(String reader) {
        return inbox.mailsTo(reader + "@example.org").get(0);
    }

    private void refuse(String reader, int code, String text) {
        inbox.onRecipient(to -> to.startsWith(reader + "@") ? Reply.refuse(code, text) : Reply.accept());
    }

    private void publish(String id, String title) {
        api.publish(article(id, title));
        kafka.awaitIdle(List.of(Subscription.NEWS, Subscription.IMMEDIATE), Duration.ofMinutes(1));
    }

    private static ArticleRequest article(String id, String title) {
        return ArticleRequest.of(id, title, title + ", officials say.").at("https://example.org/" + id);
    }

    private static AlertRequest alert(String reader, String query, String frequency) {
        return new AlertRequest(reader, reader, reader + "@example.org", query, frequency);
    }
}

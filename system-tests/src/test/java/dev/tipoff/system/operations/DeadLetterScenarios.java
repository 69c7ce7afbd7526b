package dev.tipoff.system.operations;

import static dev.tipoff.system.operations.OperatorClient.about;
import static dev.tipoff.system.operations.OperatorClient.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DeadLetterScenarios {
    private static final String LIMIT = "tipoff.limits.article-bytes";

    private final Inbox inbox = Inbox.start();
    private final ServerAddresses servers = ServerAddresses.forTests();
    private final Install install = new Install("dead-letters", servers, inbox.port())
            .set(LIMIT, "2000")
            .set("tipoff.retry.attempts", "1");
    private final OperatorClient operator = new OperatorClient(install);
    private final Api api = install.api();
    private final Service percolator = install.startPercolator();
    private final Service notifier = install.startNotifier();

    @BeforeEach
    void startWithNoneWaiting() {
        Service.awaitReady(percolator, notifier);
        operator.call("POST", "/dead-letters/news/dismiss");
        operator.call("POST", "/dead-letters/delivery/dismiss");
    }

    @AfterAll
    void close() {
        install.close();
        inbox.close();
    }

    @Test
    void aMailWhoseRetriesWereUsedUpIsSentOnceByAReplay() {
        api.add(AlertRequest.immediate("crowded@example.org", "orchard"));
        inbox.onRecipient(to -> to.startsWith("crowded@") ? Reply.refuse(452, "4.2.2 Mailbox full") : Reply.accept());
        api.publish(about("orchard", "o1"));
        String id = awaitWaiting("delivery", 1).at("/items/0/id").asText();
        soon().until(() -> notifier.metric("tipoff_dead_letters_waiting", "delivery-dead-letter") == 1);
        assertThat(operator.tipoff("dead-letters", "list"))
                .contains("Mailbox full", install.prefix() + "retry", "Waiting in delivery: 1.", "Waiting in seen: 0.")
                .contains("\"email\":\"crowded@example.org\",\"articleIds\":[\"o1\"]");

        inbox.onRecipient(to -> Reply.accept());
        assertThat(operator.tipoff("dead-letters", "replay", "delivery", id)).contains("Replayed: 1.");
        install.kafka().awaitIdle();

        assertThat(inbox.mailsTo("crowded@example.org")).hasSize(1);
        assertThat(operator.call("GET", "/dead-letters/delivery").path("items")).isEmpty();
        assertThatThrownBy(() -> operator.call("POST", "/dead-letters/delivery/" + id + "/replay"))
                .hasMessageContaining("404");
    }

    @Test
    void lettersAreListedInPagesWithoutThoseThatWereDismissed() {
        IntStream.range(0, 5).forEach(i -> install.kafka().produce("news", "bad", "not JSON " + i));
        JsonNode all = awaitWaiting("news", 5);
        assertThat(all.at("/items/0/cause").asText()).contains("JSON");
        assertThat(all.at("/items/0/origin/topic").asText()).isEqualTo(install.prefix() + "news");

        operator.call("POST", "/dead-letters/news/" + all.at("/items/1/id").asText() + "/dismiss");
        JsonNode first = operator.call("GET", "/dead-letters/news?limit=2");
        JsonNode second = operator.call(
                "GET", "/dead-letters/news?limit=2&after=" + first.path("next").asText());

        List<String> ids = all.findValuesAsText("id");
        assertThat(first.findValuesAsText("id")).containsExactly(ids.get(0), ids.get(2));
        assertThat(second.findValuesAsText("id")).containsExactly(ids.get(3), ids.get(4));
        assertThat(second.path("next").isNull()).isTrue();
    }

    @Test
    void aTombstoneThatFailsAgainIsStillATombstoneWithItsFirstOrigin() {
        install.kafka().produce("news", null, null);
        JsonNode before = awaitWaiting("news", 1).at("/items/0");

        operator.call("POST", "/dead-letters/news/replay");
        JsonNode after = awaitWaiting("news", 1).at("/items/0");

        assertThat(after.path("id")).isNotEqualTo(before.path("id"));
        assertThat(after.path("cause").asText()).contains("tombstone");
        assertThat(after.path("origin")).isEqualTo(before.path("origin"));
    }

    @Test
    void aReplayedArticleAlertsUnlessANewerVersionHasComeSince() {
        api.add(AlertRequest.immediate("reader@example.org", "lighthouse"));
        String tooLong = "The lighthouse is open. ".repeat(200);
        install.kafka()
                .produceAll(
                        "news",
                        List.of(
                                ArticleRequest.of("edited", "First draft", tooLong),
                                ArticleRequest.of("edited", "Correction", "The lighthouse is shut."),
                                ArticleRequest.of("long", "Long read", tooLong)),
                        ArticleRequest::id);
        awaitWaiting("news", 2);
        install.unset(LIMIT);
        percolator.restart().ready();

        assertThat(operator.tipoff("dead-letters", "replay", "news", "--all")).contains("Replayed: 2.");
        install.kafka().awaitIdle();

        assertThat(inbox.mailsTo("reader@example.org")).hasSize(2);
        soon().untilAsserted(() -> assertThat(
                        operator.call(install.publicUrl(), "POST", "/preview", Map.of("query", "lighthouse"))
                                .findValuesAsText("title"))
                .containsExactlyInAnyOrder("Correction", "Long read"));
        assertThat(percolator.metric("tipoff_articles_total", "outdated")).isEqualTo(1);
    }

    @Test
    void aWindowEntryWhoseTopicIsGoneReachesItsReaderInTheNextDigest() throws Exception {
        api.publish(about("meadow", "m1"));
        install.kafka().awaitIdle();
        Api.SavedAlert alert = api.add(AlertRequest.hourly("digest@example.org", "meadow"));
        String old = "hourly_1592553600000";
        install.kafka().createTopic(old, 1);
        install.kafka().produce(old, "wrong key", """
                {"type": "match", "subscriberId": "%s", "articleId": "m1", "alertIds": ["%s"], "at": "%s"}
                """.formatted(alert.subscriberId(), alert.id(), Instant.now()));
        soon().until(() -> notifier.metric("tipoff_windows_overdue") == 1);
        soon().until(() -> notifier.metric("tipoff_windows_oldest_overdue_seconds")
                > Duration.ofDays(365).toSeconds());
        assertThat(operator.drain(old, Map.of()).finish().exitCode()).isZero();
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers.kafka()))) {
            admin.deleteTopics(List.of(install.prefix() + old)).all().get();
        }

        assertThat(operator.call("POST", "/dead-letters/delivery/replay")
                        .path("replayed")
                        .asInt())
                .isEqualTo(1);
        assertThat(operator.drain(operator.window("hourly"), Map.of()).finish().exitCode())
                .isZero();

        assertThat(inbox.mailsTo("digest@example.org"))
                .singleElement()
                .satisfies(mail -> assertThat(mail.text()).contains("News of meadow m1"));
    }

    @Test
    void aLetterThatCannotBeReplayedSaysWhyAndGoesOnWaiting() {
        install.kafka().produce("delivery-dead-letter", "stray", "written by hand");

        JsonNode answer = operator.call("POST", "/dead-letters/delivery/replay");

        assertThat(answer.at("/refusals/0/detail").asText()).contains("where it is from");
        assertThat(operator.call("GET", "/dead-letters/delivery")
                        .path("waiting")
                        .asInt())
                .isEqualTo(1);
    }

    private JsonNode awaitWaiting(String queue, int count) {
        return soon().until(
                        () -> operator.call("GET", "/dead-letters/" + queue),
                        page -> page.path("waiting").asInt() == count);
    }
}

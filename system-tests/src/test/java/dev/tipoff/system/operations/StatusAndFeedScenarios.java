package dev.tipoff.system.operations;

import static dev.tipoff.system.operations.OperatorClient.about;
import static dev.tipoff.system.operations.OperatorClient.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.rometools.rome.feed.synd.SyndEntry;
import com.rometools.rome.feed.synd.SyndFeed;
import com.rometools.rome.io.FeedException;
import com.rometools.rome.io.SyndFeedInput;
import com.sun.net.httpserver.HttpServer;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.servers.process.RunningProcess;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import dev.tipoff.system.install.TcpProxy;
import dev.tipoff.system.pages.Browser;
import java.io.IOException;
import java.io.StringReader;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The pages are read from a notifier that does none of the work, so all that they show is the install's. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StatusAndFeedScenarios {

    private static final String MARKUP = "<script>alert('x')</script> & ]]> \"y\"";
    private static final String OLD_WINDOW = "hourly_1592553600000";

    private final Inbox inbox = Inbox.start();
    private final ServerAddresses servers = ServerAddresses.forTests();
    private final TcpProxy search = new TcpProxy(servers.elasticsearch());
    private final TcpProxy cassandra = new TcpProxy(servers.cassandra());
    private final Install install = new Install("status", servers, inbox.port())
            .clockAt(Instant.now().truncatedTo(ChronoUnit.HOURS))
            .set("tipoff.retry.first-delay", "1h")
            .set("tipoff.articles.retention", "30d");
    private final OperatorClient operator = new OperatorClient(install);
    private final Api api = install.api();
    private HttpServer publisher;
    private Service percolator;
    private Service httpOnly;

    @BeforeAll
    void start() throws IOException {
        publisher = HttpServer.create(Loopback.socket(Loopback.freePort()), 0);
        publisher.start();
        install.set(
                "tipoff.feeds.sources.wire.url",
                "http://" + Loopback.address(publisher.getAddress().getPort()) + "/missing?key=s3cret");
        percolator = install.startPercolator();
        Service notifier = install.startNotifier();
        search.disconnect();
        cassandra.disconnect();
        httpOnly = install.startNotifier(Map.of(
                "tipoff.consumers.enabled", "false",
                "quarkus.elasticsearch.hosts", search.address(),
                "tipoff.cassandra.contact-points", cassandra.address()));
        Service.awaitReady(percolator, notifier);
    }

    @AfterAll
    void close() {
        install.close();
        inbox.close();
        search.close();
        cassandra.close();
        publisher.stop(0);
    }

    @Test
    @Order(0)
    void aServiceThatStartsBeforeItsStoresWaitsForThem() {
        await().atMost(Duration.ofMinutes(3))
                .until(() -> httpOnly.process().log().opensWith("Cassandra at " + cassandra.address()));
        await().during(Duration.ofSeconds(5)).until(httpOnly.process()::isAlive);

        search.reconnect();
        cassandra.reconnect();
        httpOnly.ready();

        assertThat(get("/api/hold", "Bearer " + api.key()).statusCode()).isEqualTo(200);
        assertThat(get("/api/alerts", "Bearer " + api.key()).statusCode()).isEqualTo(200);
    }

    @Test
    @Order(1)
    void theStatusPageShowsWhatTheOtherProcessesDid() {
        inbox.onRecipient(
                to -> to.startsWith("crowded@") ? Reply.refuse(452, "4.2.2 <b>Mailbox</b> full") : Reply.accept());
        Api.SavedAlert broad = api.add(
                AlertRequest.immediate("ada@example.org", "orchard OR meadow").withSubscriberId("ada & co/1"));
        api.change(broad.id(), "name", MARKUP);
        api.add(AlertRequest.immediate("crowded@example.org", "meadow"));
        api.add(AlertRequest.immediate("quiet@example.org", "volcano"));
        Api.SavedAlert digest = api.add(AlertRequest.hourly("digest@example.org", "orchard"));
        api.publishAll(List.of(
                about("orchard", "o1"),
                about("orchard", "o2"),
                ArticleRequest.of("m1", MARKUP, "A meadow."),
                about("tide", "t1")));
        install.kafka()
                .produce("news", "bad", "{\"id\": \"bad\", \"restricted\": true, \"body\": \"For subscribers\"}");
        install.kafka().createTopic(OLD_WINDOW, 1);
        install.kafka().produce(OLD_WINDOW, digest.subscriberId(), """
                {"type": "match", "subscriberId": "%s", "articleId": "o1", "alertIds": ["%s"], "at": "%s"}
                """.formatted(
                        digest.subscriberId(), digest.id(), install.now()));
        soon().until(() -> inbox.mailsTo("ada@example.org").size() == 3);
        soon().until(() ->
                operator.call(install.publicUrl(), "POST", "/preview", Map.of("query", "orchard OR meadow OR tide"))
                                .path("recent")
                                .size()
                        == 4);

        soon().untilAsserted(() -> {
            Document page = page("/status");
            assertThat(rows(page, "#throughput"))
                    .containsExactly(
                            "New articles 4 4 4",
                            "Immediate mails sent 3 3 3",
                            "Digests sent 0 0 0",
                            "Webhooks sent 0 0 0",
                            "Held back 0 0 0",
                            "Deferred 1 1 1",
                            "Failed 0 0 0",
                            "Bounces 0 0 0",
                            "Complaints 0 0 0",
                            "Reports of mail not known as ours 0 0 0");
            assertThat(rows(page, "#lag")).contains(install.prefix() + "news 0 1", install.prefix() + "webhooks 0 1");
            assertThat(rows(page, "#retries")).containsExactly("Mail 0 0 1", "Webhooks 0 0 0");
            assertThat(rows(page, "#overdue"))
                    .singleElement()
                    .asString()
                    .contains(OLD_WINDOW)
                    .endsWith(" 1");
            assertThat(rows(page, "#open"))
                    .singleElement()
                    .asString()
                    .contains("hourly", " in 5")
                    .endsWith(" 2");
            assertThat(page.select("#dead-letters").text())
                    .contains("news-dead-letter 1 waiting", "title")
                    .containsPattern(", (\\d+ s|\\d min) ago");
            assertThat(rows(page, "#feeds")).singleElement().asString().contains("wire", "404", "Never read");
            assertThat(page.select("#concerns a").eachAttr("href"))
                    .containsExactly("#checks", "#windows", "#dead-letters", "#feeds");
            assertThat(page.select("#concerns a").first().text()).contains("these old windows", OLD_WINDOW);
            assertThat(page.html()).doesNotContain("s3cret", "For subscribers", "<script");
        });
        Document page = page("/status");
        assertThat(page.select("#broadest tbody td").eachText()).containsExactly("3", "75%", "2", "50%", "1", "25%");
        assertThat(rows(page, "#broadest").get(0)).startsWith(MARKUP + " orchard OR meadow");

        Document history = page(page.select("#broadest a").attr("href"));
        assertThat(history.select("#subscriber").text()).contains("ada & co/1", "ada@example.org");
        assertThat(rows(history, "#history"))
                .hasSize(3)
                .allMatch(row -> row.startsWith("sent"))
                .anyMatch(row -> row.contains(MARKUP));
        assertThat(history.select("script")).isEmpty();
        assertThat(rows(page("/status/subscriber?who=Crowded@example.org&article=m1"), "#history"))
                .singleElement()
                .asString()
                .contains("deferred relay-refused", "<b>Mailbox</b> full");
        assertThat(rows(page("/status/subscriber?who=crowded@example.org&article=o1"), "#history"))
                .isEmpty();
        assertThat(answer("crowded@example.org", "m1"))
                .contains("relay-refused", "Mailbox</b> full", "next try is due");
        assertThat(answer("crowded@example.org", "o1")).startsWith("no-match").contains("it lacks ‘meadow’");
        assertThat(answer("ADA@example.org", "o1")).startsWith("sent");
        assertThat(answer("digest@example.org", "o2")).startsWith("awaiting-digest");
        assertThat(answer("ada@example.org", "bad")).startsWith("dead-letter").contains("title");
        assertThat(page("/status/subscriber?who=nobody").text()).contains("No address is on record for nobody");
        assertThat(get("/status/subscriber?who=ada&after=x", "Bearer " + api.key())
                        .statusCode())
                .isEqualTo(400);

        assertThat(install.runner("drain", install.prefix() + OLD_WINDOW)
                        .finish()
                        .exitCode())
                .isZero();
        Document drained = page("/status");
        assertThat(rows(drained, "#throughput")).contains("Digests sent 1 1 1");
        assertThat(rows(drained, "#overdue")).isEmpty();
    }

    @Test
    @Order(2)
    void theStatusPagesFitAPhoneAndSatisfyAxe() {
        try (Browser browser = Browser.open(true)) {
            browser.authorize(basic("anyone:" + api.key()));
            browser.go(httpOnly.url() + "/status");
            browser.inspect("status");
            browser.go(httpOnly.url() + "/status/subscriber?who=ada+%26+co%2F1");
            browser.inspect("status-subscriber");
            api.add(AlertRequest.immediate("ada@example.org", "orchard tag:fruit -news"));
            api.add(AlertRequest.hourly("ada@example.org", "orchard"));
            browser.go(httpOnly.url() + "/status/subscriber?who=ada@example.org&article=o1");
            browser.inspect("status-lookup");
        }
    }

    @Test
    @Order(3)
    void onlyTheStatusPagesTakeTheKeyAsAPassword() {
        for (String path : List.of("/status", "/status/subscriber")) {
            assertThat(get(path, basic("anyone:" + api.key())).statusCode()).isEqualTo(200);
            for (String wrong :
                    List.of("none", basic("anyone:wrong"), basic(api.key() + ":"), "Basic !", "Bearer wrong")) {
                HttpResponse<String> refusal = get(path, wrong);
                assertThat(refusal.statusCode()).isEqualTo(401);
                assertThat(refusal.headers().firstValue("WWW-Authenticate").orElseThrow())
                        .startsWith("Basic realm=");
            }
        }
        assertThat(get("/api/hold", basic("anyone:" + api.key())).statusCode()).isEqualTo(401);
    }

    @Test
    @Order(4)
    void aFeedFollowsItsAlertAndItsArticles() throws FeedException {
        api.publish(about("glacier", "before the alert"));
        install.kafka().awaitIdle(Subscription.NEWS);
        JsonNode alert = operator.call(
                install.publicUrl(),
                "POST",
                "/alerts",
                Map.of("email", "feed@example.org", "query", "glacier", "frequency", "weekly", "name", MARKUP));
        String url = alert.path("feedUrl").asText();
        assertThat(feed(url).getTitle()).isEqualTo(MARKUP);
        assertThat(feed(url).getEntries()).isEmpty();

        String odd = MARKUP + " 😀 " + Character.toString(0xFFFF);
        api.publishAll(List.of(
                ArticleRequest.of("https://example.org/?p=1&q=<2>", odd, "The <b>glacier</b> melts.\0")
                        .at("https://example.org/a b?c=\"d\"&e"),
                ArticleRequest.of("script", "Trap", "A glacier.")
                        .at("javascript:alert(1)")
                        .published(Instant.parse("2001-02-03T04:05:06Z"))));
        install.kafka().produce("news", "paid", """
                {"id": "paid", "title": "Paid", "body": "The glacier hides gold.", "summary": "A teaser.", "restricted": true}""");
        soon().until(() -> feed(url).getEntries().size() == 3);
        SyndEntry marked = entry(url, MARKUP);
        assertThat(marked.getTitle()).isEqualTo(MARKUP + " 😀 " + Character.toString(0xFFFD));
        assertThat(marked.getDescription().getType()).isEqualTo("text");
        assertThat(marked.getDescription().getValue()).isEqualTo("The <b>glacier</b> melts.");
        assertThat(marked.getLink()).isEqualTo("https://example.org/a%20b?c=%22d%22&e");
        SyndEntry trap = entry(url, "Trap");
        assertThat(trap.getLinks()).isEmpty();
        assertThat(trap.getContents()).hasSize(1);
        assertThat(trap.getPublishedDate()).isEqualTo(Instant.parse("2001-02-03T04:05:06Z"));

        HttpResponse<String> first = Http.send(Http.to(url));
        assertThat(first.headers().firstValue("Content-Type").orElseThrow()).startsWith("application/atom+xml");
        assertThat(first.body()).contains("A teaser.").doesNotContain("gold", "javascript:", "feed@example.org");
        String tag = first.headers().firstValue("ETag").orElseThrow();
        String elsewhere = url.replace(install.publicUrl(), httpOnly.url());
        assertThat(Http.send(Http.to(elsewhere).header("If-None-Match", "\"other\", W/" + tag))
                        .statusCode())
                .isEqualTo(304);

        api.retract("paid");
        api.publish(ArticleRequest.of("script", "Mended", "A glacier."));
        soon().untilAsserted(() -> assertThat(feed(url).getEntries())
                .map(SyndEntry::getTitle)
                .containsExactlyInAnyOrder("Mended", marked.getTitle()));
        assertThat(entry(url, "Mended").getUri())
                .startsWith("urn:uuid:")
                .isEqualTo(trap.getUri())
                .isNotEqualTo(marked.getUri());
        assertThat(Http.send(Http.to(url).header("If-None-Match", tag)).statusCode())
                .isEqualTo(200);

        String altered = url.substring(0, url.length() - 1) + (url.endsWith("A") ? "Q" : "A");
        assertThat(Http.send(Http.to(altered)).statusCode()).isEqualTo(404);
        String id = alert.path("id").asText();
        api.change(id, "status", "paused");
        assertThat(feed(url).getEntries()).isEmpty();
        api.delete(id);
        assertThat(Http.send(Http.to(url)).statusCode()).isEqualTo(410);
        api.addAll(List.of(AlertRequest.immediate("heir@example.org", "glacier").withId(id)));
        assertThat(Http.send(Http.to(url)).statusCode()).isEqualTo(410);
    }

    @Test
    @Order(5)
    void theStatusPageSaysWhichServerIsAwayAndShowsTheRest() {
        search.silence();
        Document withoutSearch = page("/status");
        assertThat(withoutSearch.select("#concerns").text())
                .contains("Elasticsearch did not answer")
                .doesNotContain("Cassandra", "Kafka");
        assertThat(rows(withoutSearch, "#throughput")).contains("Digests sent 1 1 1");
        assertThat(withoutSearch.select("#dead-letters").text()).contains("1 waiting");

        cassandra.close();
        Document withKafkaAlone = page("/status");
        assertThat(withKafkaAlone.select("#concerns").text())
                .contains("Elasticsearch", "Cassandra")
                .doesNotContain("Kafka");
        assertThat(rows(withKafkaAlone, "#retries")).contains("Mail 0 0 1");
        assertThat(page("/status/subscriber?who=crowded@example.org")
                        .select("#problem")
                        .text())
                .contains("Cassandra");
    }

    @Test
    @Order(6)
    void anArticleOfTheFirstReleaseExpiresAndTellsNobodyWhenItComesAgain() throws Exception {
        JsonNode released = Files.readAllLines(Path.of("src/test/resources/upgrade/v1/search-documents.jsonl")).stream()
                .filter(line -> line.contains("https://example.org/quarry"))
                .map(line -> Json.read(line.replaceAll("\\d{4}(-\\d\\d-\\d\\dT)", "2020$1"), JsonNode.class))
                .findFirst()
                .orElseThrow();
        api.add(AlertRequest.immediate("late@example.org", "quarry"));
        Http.body(Http.to("http://" + servers.elasticsearch() + "/" + install.prefix() + "tipoff-articles/_doc/"
                        + released.path("id").asText())
                .header("Content-Type", "application/json")
                .PUT(HttpRequest.BodyPublishers.ofString(released.path("source").toString())));
        soon().until(() -> percolator.metric("tipoff_articles_expired_total") == 1);

        api.publish(ArticleRequest.of("quarry", "Quarry to reopen", "From the archive."));

        soon().until(() -> percolator.metric("tipoff_articles_total", "outcome=\"expired\"") == 1);
        assertThat(operator.call("GET", "/lookup?who=late@example.org&article=https://example.org/quarry")
                        .at("/answer/reason")
                        .asText())
                .isEqualTo("expired");
        assertThat(inbox.mailsTo("late@example.org")).isEmpty();

        RunningProcess refused =
                install.set("tipoff.articles.retention", "7d").startPercolator().process();
        assertThat(refused.awaitExit(Duration.ofMinutes(2))).isNotZero();
        assertThat(refused.log().tail(200)).anyMatch(line -> line.contains("tipoff.articles.retention must be 30d"));
    }

    private String answer(String who, String article) {
        return page("/status/subscriber?who=" + who + "&article=" + article)
                .select("#answer")
                .text();
    }

    private HttpResponse<String> get(String path, String authorization) {
        return Http.send(Http.to(httpOnly.url() + path).header("Authorization", authorization));
    }

    private Document page(String path) {
        HttpResponse<String> answer = get(path, "Bearer " + api.key());
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
        return Jsoup.parse(answer.body());
    }

    private static List<String> rows(Document page, String part) {
        return page.select(part + " tbody tr").eachText();
    }

    private static String basic(String pair) {
        return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    }

    private static SyndFeed feed(String url) throws FeedException {
        SyndFeedInput strict = new SyndFeedInput();
        strict.setXmlHealerOn(false);
        SyndFeed feed = strict.build(new StringReader(Http.body(Http.to(url))));
        assertThat(feed.getFeedType()).isEqualTo("atom_1.0");
        return feed;
    }

    private static SyndEntry entry(String url, String title) throws FeedException {
        return feed(url).getEntries().stream()
                .filter(entry -> entry.getTitle().startsWith(title))
                .findFirst()
                .orElseThrow();
    }
}

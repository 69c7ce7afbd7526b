package dev.tipoff.system.feeds;

import static dev.tipoff.system.feeds.FeedSite.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpHandler;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Two percolators poll the same feeds, some of which never work. {@code TIPOFF_TEST_FEEDS} can name a folder to take the
 * place of the sample feeds. Its {@code expected.tsv} has a header and then each file's name, number of items and first title.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FeedScenarios {

    private record Sample(String feed, Path file, int items, String firstTitle) {}

    private static final String UNAVAILABLE = "status 503";
    private static final String BOTE_KEY = "the-key-of-the-bote-client";
    private static final String VIEWER_KEY = "the-key-of-the-viewer-client";
    private static final Path CHANGES = Path.of("src/test/resources/feed-changes");

    private final List<Sample> samples = new ArrayList<>();
    private FeedSite site;
    private Inbox inbox;
    private Install install;
    private String elasticsearch;
    private List<Service> percolators;

    @BeforeAll
    void start() throws IOException {
        site = new FeedSite();
        inbox = Inbox.start();
        ServerAddresses servers = ServerAddresses.forTests();
        elasticsearch = servers.elasticsearch();
        install = new Install("FeedScenarios", servers, inbox.port())
                .set("tipoff.feeds.interval", "1h")
                .set("tipoff.feeds.timeout", "12s")
                .set("tipoff.webhooks.allowed-networks", "127.0.0.1/32")
                .set("tipoff.publications.bote.brand.name", "Bote")
                .set("tipoff.api.clients.bote.keys", BOTE_KEY)
                .set("tipoff.api.clients.bote.scopes", "feeds:read,feeds:write")
                .set("tipoff.api.clients.bote.publications", "bote")
                .set("tipoff.api.clients.viewer.keys", VIEWER_KEY)
                .set("tipoff.api.clients.viewer.scopes", "feeds:read")
                .set("tipoff.feeds.max-bytes", "1000000");

        // These come up only when their readers have alerts.
        for (String name : List.of("world", "sport", "paid")) {
            poll(name, exchange -> FeedSite.status(exchange, 503));
            install.set("tipoff.feeds.sources." + name + ".interval", "1s");
        }
        install.set("tipoff.feeds.sources.paid.url", site.url("paid").replace("//", "//desk:s3cret@") + "?key=s3cret")
                .set("tipoff.feeds.sources.paid.restricted", "true");
        addFaultyFeeds();
        addFeedsOfEveryKind();
        addSamples();

        percolators = List.of(install.startPercolator(), install.startPercolator());
        install.startNotifier().ready();
        percolators.forEach(Service::ready);
        install.kafka().awaitMembers(Subscription.NEWS, 2);
    }

    @AfterAll
    void stop() {
        if (install != null) {
            install.close();
        }
        inbox.close();
        site.close();
    }

    private void addFaultyFeeds() {
        poll("mute", exchange -> {});
        poll("stalled", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("<rss>".getBytes(UTF_8));
            exchange.getResponseBody().flush();
        });
        poll("broken", file("<rss><channel><item></channel></rss>"));
        poll("deep", file(rss("<a>".repeat(1000))));
        poll("huge", file(rss(" ".repeat(2_000_000))));
        poll("loop", FeedSite.redirect("/loop"));
        poll("page", file("<!DOCTYPE html><html><p>We have moved"));
        poll("entity", file("<!DOCTYPE rss [<!ENTITY e SYSTEM '" + site.url("named") + "'>]>" + rss(item("1", "&e;"))));
    }

    private void addFeedsOfEveryKind() {
        poll(
                "netscape",
                file(
                        "<!DOCTYPE rss SYSTEM '" + site.url("named") + "'><rss version='0.91'><channel><item>"
                                + "<title>Caf&eacute; & bar</title><pubDate>Mon, 05 Jan 2026 04:21:05 EST</pubDate></item></channel></rss>"));
        poll("rdf", file("""
                <?xml version="1.0" encoding="Shift_JIS"?>
                <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
                    xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:sy="http://purl.org/rss/1.0/modules/syndication/">
                  <channel><sy:updateBase>2026-01-01</sy:updateBase></channel>
                  <item r:about="https://example.org/1"><title>初雪</title><dc:subject>天気</dc:subject>
                    <dc:date>2026-01-05T18:21:05+09:00</dc:date></item>
                </r:RDF>""".getBytes(Charset.forName("Shift_JIS"))));
        poll("atom", FeedSite.redirect("moved"));
        site.serve("moved", file("""
                <?xml version="1.0" encoding="KOI8-R"?>
                <feed xmlns="http://www.w3.org/2005/Atom"><entry><id>1</id><updated>2026-01-05T09:21:05Z</updated>
                  <title type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">Первый <b>снег</b></div></title>
                  <summary>%s</summary></entry>
                </feed>""".formatted("&lt;".repeat(150_000)).getBytes(Charset.forName("KOI8-R"))));
    }

    private void addSamples() throws IOException {
        String folder = System.getenv().getOrDefault("TIPOFF_TEST_FEEDS", "src/test/resources/feeds");
        List<String> rows = Files.readAllLines(Path.of(folder, "expected.tsv"));
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", 3);
            Sample sample = new Sample(
                    "sample" + samples.size(), Path.of(folder, cells[0]), Integer.parseInt(cells[1]), cells[2]);
            samples.add(sample);
            poll(sample.feed(), file(Files.readAllBytes(sample.file())));
        }
    }

    @Test
    void aFirstPollIsSilentAndEachLaterItemIsToldOnce() {
        String reader = follow("avalanche");
        eventually()
                .until(() ->
                        error("world").contains(UNAVAILABLE) && error("sport").contains(UNAVAILABLE));
        String old = item("1", "Old avalanche");
        site.serve("world", file(rss(old)));
        site.serve(
                "sport",
                file(rss("").getBytes(UTF_8), "Last-Modified", "If-Modified-Since", "Mon, 05 Jan 2026 09:21:05 GMT"));
        eventually().until(() -> polls("world", "unchanged") > 0 && polls("sport", "unchanged") > 0);

        String unnamed = "<item><title>Nameless avalanche</title><link>https://example.org/n</link></item>";
        site.serve("world", file(rss(item("2", "World avalanche") + unnamed + old)));
        site.serve("sport", file(rss(item("2", "Sport avalanche"))));
        eventually().until(() -> inbox.mailsTo(reader).size() >= 3);
        site.serve(
                "world",
                file(rss((unnamed + old + item("2", "World avalanche"))
                        .replace("Nameless", "Mended")
                        .replace("Old", "Older"))));
        eventually().until(() -> polls("world", "read") == 3);
        install.kafka().awaitIdle();

        assertThat(inbox.mailsTo(reader))
                .map(mail -> mail.subject().replaceAll(".*?(\\w+) avalanche.*", "$1"))
                .containsExactlyInAnyOrder("World", "Nameless", "Sport");
        assertThat(news("world"))
                .map(article -> article.path("title").asText().split(" ", 2)[0])
                .containsExactlyInAnyOrder("Old", "World", "Nameless", "Mended", "Older");
    }

    @Test
    void aMailShowsNoMarkupNoScriptLinkAndNoRestrictedBody() {
        String reader = follow("merger");
        servePaid("");
        eventually().until(() -> polls("paid", "read") == 1);

        servePaid("""
                <item xmlns:content="http://purl.org/rss/1.0/modules/content/">
                  <title>&lt;img src=x onerror=go()&gt; Talks</title><link>javascript:go()</link>
                  <description>&lt;a href="javascript:go()"&gt;A teaser&lt;/a&gt;</description>
                  <content:encoded>The merger is confidential.</content:encoded></item>""");
        eventually().until(() -> !inbox.mailsTo(reader).isEmpty());

        String html = inbox.mailsTo(reader).get(0).html();
        assertThat(Jsoup.parse(html).text()).contains("<img src=x onerror=go()> Talks", "A teaser");
        assertThat(html).doesNotContain("<img src=x", "javascript:", "confidential");
        assertThat(entry("paid").toString()).doesNotContain("s3cret");
        assertThat(percolators)
                .allSatisfy(each -> assertThat(new Run(each.process()).output()).doesNotContain("s3cret"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mute    | within 12 s
            stalled | within 12 s
            broken  | at line 1: The element type "item" must be terminated
            deep    | depth
            huge    | larger than 1,000,000 bytes
            loop    | more than 5 times
            page    | web page
            entity  | declares entities
            """)
    void aFaultyFeedFailsAloneAndSaysWhy(String feed, String cause) {
        eventually().until(() -> !error(feed).isEmpty());

        assertThat(error(feed)).contains(cause);
        assertThat(polls(feed, "failed")).isEqualTo(1);
        assertThat(site.requestsFor("named")).isZero();
    }

    @ParameterizedTest
    @CsvSource({"netscape, Café & bar", "rdf, 初雪", "atom, Первый снег"})
    void everyKindOfFeedIsReadByOneInstance(String feed, String title) {
        awaitRead(feed);

        assertThat(news(feed)).singleElement().satisfies(article -> {
            assertThat(article.path("title").asText()).isEqualTo(title);
            assertThat(article.path("publishedDate").asText()).isEqualTo("2026-01-05T09:21:05Z");
            assertThat(article.path("silent").asBoolean()).isTrue();
        });
        assertThat(site.requestsFor(feed)).isEqualTo(1);
        assertThat(site.requestsFor("named")).isZero();
    }

    @Test
    void countingDuringTheStartGivesNoWarning() {
        assertThat(percolators)
                .allSatisfy(each -> assertThat(new Run(each.process()).output()).doesNotContain("io.micrometer"));
    }

    @Test
    void theCommandPublishesAFeedFile() throws IOException {
        String reader = follow("eclipse");
        Path feed = Files.writeString(install.folder().resolve("sky.xml"), rss(item("1", "An eclipse")));

        tipoff("publish", "--id-prefix", "sky", feed.toString());

        eventually().until(() -> !inbox.mailsTo(reader).isEmpty());
        assertThat(news("sky")).map(article -> article.path("id").asText()).containsExactly("sky:1");
    }

    @Test
    void eachSampleGivesItsCountAndFirstTitle() {
        assertThat(samples).isNotEmpty();
        samples.forEach(sample -> awaitRead(sample.feed()));
        List<JsonNode> news = news();

        assertThat(samples).allSatisfy(sample -> {
            JsonNode firstId = entry(sample.feed()).at("/memory/items/0/articleId");
            assertThat(of(sample.feed(), news))
                    .as(sample.file().toString())
                    .hasSize(sample.items())
                    .filteredOn(article -> article.path("id").equals(firstId))
                    .map(article -> article.path("title").asText())
                    .containsExactly(sample.firstTitle());
        });
    }

    @Test
    void eachFeedThatChangesItsGuidsOrLinksGivesItsExpectedMails() throws IOException {
        Map<String, Integer> expected = Files.readAllLines(CHANGES.resolve("expected.tsv")).stream()
                .skip(1)
                .map(row -> row.split("\t", -1))
                .collect(toMap(cells -> cells[0], cells -> Integer.parseInt(cells[2])));
        String today = DateTimeFormatter.RFC_1123_DATE_TIME.format(install.now().atOffset(ZoneOffset.UTC));
        for (String name : expected.keySet()) {
            install.api().add(AlertRequest.immediate(name + "@example.org", "source:" + name + ".example"));
        }

        for (int poll = 0; poll < 4; poll++) {
            Map<String, Integer> reads = new HashMap<>();
            for (String name : expected.keySet()) {
                Path file = CHANGES.resolve(name + "-poll" + poll + ".xml");
                if (Files.exists(file)) {
                    // The line feeds give each poll its own ETag.
                    site.serve(
                            name,
                            file(Files.readString(file).replace("Tue, 29 Dec 2026 02:00:00 GMT", today)
                                    + "\n".repeat(poll)));
                    save(name, Map.of("url", site.url(name), "interval", "1s", "source", name + ".example"));
                    reads.put(name, poll + 1);
                }
            }
            eventually().until(() -> reads.keySet().stream().allMatch(name -> polls(name, "read") == reads.get(name)));
        }
        install.kafka().awaitIdle();

        assertThat(expected).hasSize(6).allSatisfy((name, mails) -> {
            assertThat(inbox.mailsTo(name + "@example.org")).as(name).hasSize(mails);
            Http.body(install.api().request("/feeds/" + name).DELETE());
        });
    }

    @Test
    void aFeedIsAddedChangedAndRemovedWhileAllIsRunning() {
        String reader = follow("landslide");
        site.serve("hills", file(rss(item("1", "Old landslide"))));
        tipoff("feeds", "add", "hills", site.url("hills").replace("//", "//desk:s3cret@"), "--interval", "1s");
        eventually().until(() -> polls("hills", "read") == 1);
        site.serve("hills", file(rss(item("2", "New landslide"))));
        eventually().until(() -> !inbox.mailsTo(reader).isEmpty());

        assertThat(tipoff("feeds", "list")).contains("\"hills\"", "\"world\"").doesNotContain("s3cret");
        assertThat(statusPage()).contains("hills").doesNotContain("s3cret");
        assertThat(send(VIEWER_KEY, "GET", "?logins=true", Map.of()).statusCode())
                .isEqualTo(403);

        site.serve("valleys", file(rss(item("3", "Past landslide"))));
        install.api().call("PATCH", "/feeds/hills", Map.of("url", site.url("valleys"), "interval", "1h"));
        eventually().until(() -> polls("hills", "read") == 3);
        tipoff("feeds", "remove", "hills");
        install.kafka().awaitIdle();

        assertThat(statusPage()).doesNotContain("hills");
        assertThat(site.requestsFor("valleys")).isEqualTo(1);
        assertThat(inbox.mailsTo(reader))
                .singleElement()
                .satisfies(mail -> assertThat(mail.subject()).contains("New landslide"));
    }

    @Test
    void aFeedOfTheApiIsNotFollowedIntoAPrivateNetwork() throws IOException {
        try (FeedSite inner = new FeedSite(new InetSocketAddress("127.0.0.2", 0))) {
            inner.serve("inner", file(rss("")));
            site.serve("outer", FeedSite.redirect(inner.url("inner")));
            site.serve("by-name", file(rss("")));

            HttpResponse<String> refused = send(install.api().key(), "POST", "", Map.of("url", inner.url("inner")));
            save("outer", Map.of("url", site.url("outer")));
            save("by-name", Map.of("url", site.url("by-name").replace("127.0.0.1", "localhost")));
            eventually().until(() -> !error("outer").isEmpty());
            awaitRead("by-name");

            assertThat(refused.statusCode()).isEqualTo(400);
            assertThat(List.of(refused.body(), error("outer"))).allMatch(text -> text.contains("not a public address"));
            assertThat(inner.requestsFor("inner")).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            busy-seconds | 429 | 3600                          | PT1H
            busy-date    | 503 | Fri, 01 Jan 2100 00:00:00 GMT | PT24H
            """)
    void noInstanceAsksBeforeTheTimeThatTheServerNames(String name, int status, String retryAfter, Duration wait) {
        site.serve(name, exchange -> {
            exchange.getResponseHeaders().add("Retry-After", retryAfter);
            FeedSite.status(exchange, status);
        });
        site.serve(name + "-twin", file(rss("")));
        save(name, Map.of("url", site.url(name), "interval", "1s"));
        save(name + "-twin", Map.of("url", site.url(name + "-twin"), "interval", "1s"));
        eventually()
                .until(() -> site.requestsFor(name + "-twin") >= 3
                        && shown(name).at("/state/retryAt").isTextual());
        Http.body(install.api().request("/feeds/" + name + "-twin").DELETE());

        JsonNode state = shown(name).path("state");
        assertThat(site.requestsFor(name)).isEqualTo(1);
        assertThat(statusPage()).contains("Next poll");
        assertThat(Instant.parse(state.path("retryAt").asText()))
                .isBetween(
                        Instant.parse(state.path("lastPoll").asText()).plus(wait),
                        install.now().plus(wait));
    }

    @Test
    void aKeyOfOnePublicationReachesOnlyItsFeedsAndTheSettingsKeepTheirs() {
        site.serve("bote", file(rss(item("1", "Wetter"))));
        Map<String, String> own = Map.of("url", site.url("bote"), "publication", "bote");
        save("main", Map.of("url", site.url("bote")));
        awaitRead("main");
        eventually().until(() -> shown("world").path("managedBy").asText().equals("settings"));

        assertThat(send(BOTE_KEY, "PUT", "/bote", own).statusCode()).isEqualTo(201);
        assertThat(Json.read(send(BOTE_KEY, "GET", "", Map.of()).body(), JsonNode.class)
                        .findValuesAsText("name"))
                .containsExactly("bote");
        assertThat(List.of(
                        send(BOTE_KEY, "GET", "/main", Map.of()),
                        send(BOTE_KEY, "GET", "/world", Map.of()),
                        send(BOTE_KEY, "PUT", "/main", own),
                        send(BOTE_KEY, "DELETE", "/main", Map.of()),
                        send(BOTE_KEY, "POST", "", Map.of("url", site.url("bote"))),
                        send(BOTE_KEY, "PATCH", "/bote", Map.of("publication", "default")),
                        send(BOTE_KEY, "PATCH", "/bote", Map.of("idPrefix", "world"))))
                .map(HttpResponse::statusCode)
                .containsOnly(403);
        assertThat(List.of(
                        send(install.api().key(), "PUT", "/world", own),
                        send(install.api().key(), "DELETE", "/world", Map.of()),
                        send(install.api().key(), "POST", "", Map.of("url", site.url("world")))))
                .allMatch(answer -> answer.statusCode() == 409 && answer.body().contains("tipoff.feeds.sources.world"));
        awaitRead("bote");
        assertThat(news("bote"))
                .map(article -> article.path("publication").asText())
                .containsExactly("bote");
    }

    private void save(String name, Map<String, String> feed) {
        install.api().call("PUT", "/feeds/" + name, feed);
    }

    private JsonNode shown(String name) {
        return Json.read(Http.send(install.api().request("/feeds/" + name)).body(), JsonNode.class);
    }

    private HttpResponse<String> send(String key, String method, String path, Map<String, String> body) {
        return Http.send(new Api(install.publicUrl(), key)
                .request("/feeds" + path)
                .method(method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(Json.write(body))));
    }

    private String tipoff(String... arguments) {
        Run.Result result = install.tipoff(arguments).finish();
        assertThat(result.exitCode()).as(result.output()).isZero();
        return result.output();
    }

    private String statusPage() {
        String page = Http.body(Http.to(install.publicUrl() + "/status")
                .header("Authorization", "Bearer " + install.api().key()));
        return Jsoup.parse(page).select("#feeds").text();
    }

    private void poll(String name, HttpHandler handler) {
        site.serve(name, handler);
        install.set("tipoff.feeds.sources." + name + ".url", site.url(name));
    }

    private void servePaid(String items) {
        String login = "Basic " + Base64.getEncoder().encodeToString("desk:s3cret".getBytes(UTF_8));
        site.serve("paid", exchange -> {
            if (login.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                file(rss(items)).handle(exchange);
            } else {
                FeedSite.status(exchange, 401);
            }
        });
    }

    private String follow(String word) {
        String address = word + "@example.org";
        install.api().add(AlertRequest.immediate(address, word));
        return address;
    }

    private void awaitRead(String feed) {
        eventually()
                .until(() -> entry(feed).at("/state/lastSuccess").isTextual()
                        || !error(feed).isEmpty());
        assertThat(error(feed)).as(feed).isEmpty();
    }

    private JsonNode entry(String feed) {
        String url = "http://" + elasticsearch + "/" + install.prefix() + "tipoff-feeds/_doc/" + feed;
        return Json.read(Http.send(Http.to(url)).body(), JsonNode.class).path("_source");
    }

    private String error(String feed) {
        return entry(feed).at("/state/lastError").asText("");
    }

    private double polls(String feed, String outcome) {
        return percolators.stream()
                .mapToDouble(each ->
                        each.metric("tipoff_feed_polls_total", "feed=\"" + feed + "\"", "outcome=\"" + outcome + "\""))
                .sum();
    }

    private List<JsonNode> news(String feed) {
        return of(feed, news());
    }

    private List<JsonNode> news() {
        return install.kafka().read("news").stream()
                .map(record -> Json.read(record.value(), JsonNode.class))
                .toList();
    }

    private static List<JsonNode> of(String feed, List<JsonNode> news) {
        return news.stream()
                .filter(article -> article.path("id").asText().startsWith(feed + ":"))
                .toList();
    }

    private static String rss(String items) {
        return "<rss version='2.0'><channel><title>Example</title>" + items + "</channel></rss>";
    }

    private static String item(String guid, String title) {
        return "<item><guid>" + guid + "</guid><title>" + title + "</title></item>";
    }

    private static ConditionFactory eventually() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .atMost(Duration.ofMinutes(1));
    }
}

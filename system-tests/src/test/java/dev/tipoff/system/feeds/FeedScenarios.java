package dev.tipoff.system.feeds;

import static dev.tipoff.system.feeds.FeedSite.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpHandler;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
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
    void theCommandPublishesAFeedFile() throws IOException {
        String reader = follow("eclipse");
        Path feed = Files.writeString(install.folder().resolve("sky.xml"), rss(item("1", "An eclipse")));

        Run.Result result =
                install.tipoff("publish", "--id-prefix", "sky", feed.toString()).finish();

        assertThat(result.exitCode()).as(result.output()).isZero();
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

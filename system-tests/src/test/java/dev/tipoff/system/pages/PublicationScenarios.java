package dev.tipoff.system.pages;

import static dev.tipoff.system.pages.BrandedInstall.get;
import static dev.tipoff.system.pages.BrandedInstall.link;
import static dev.tipoff.system.pages.BrandedInstall.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.system.client.Http;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.WebElement;

/** Three publications in three languages in one install. The German one has its own host, and the French one shares the default's. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PublicationScenarios {
    private record Title(String name, String language, String brand, String from, String signer) {}

    private static final Title COURIER = new Title("default", "en", BrandedInstall.NAME, "alerts@tipoff.localhost", "");
    private static final Title BOTE = new Title("bote", "de", "Der Bote", "post@bote.example", "d=bote.example");
    private static final Title ECHO = new Title("echo", "fr", "L’Écho", "echo@tipoff.localhost", "");
    private static final List<Title> ALL = List.of(COURIER, BOTE, ECHO);

    /** Words that no German, French or Spanish text has. */
    private static final Pattern ENGLISH = Pattern.compile(
            "(?i)(?<![\\p{L}/-])(the|your?|and|with|this|that|for|from|more|new|alerts?|match(es)?|digest|hourly|daily|weekly|search|yes|day|"
                    + "unsubscribe|privacy|(mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|june|july|october|december)(?![\\p{L}@=/-])");

    private BrandedInstall news;
    private HttpServer publishersSite;
    private volatile String feedItems = "<item><guid>1</guid><title>Alte Seilbahn</title></item>";

    @BeforeAll
    void start() throws IOException, GeneralSecurityException {
        publishersSite = HttpServer.create(Loopback.socket(Loopback.freePort()), 0);
        publishersSite.createContext(
                "/feed",
                exchange -> send(
                        exchange,
                        "<rss version='2.0'><channel><title>Bote</title><link>https://bote.example</link>" + feedItems
                                + "</channel></rss>"));
        publishersSite.start();
        news = new BrandedInstall("PublicationScenarios");
        KeyPairGenerator keys = KeyPairGenerator.getInstance("RSA");
        keys.initialize(1024);
        String key = Base64.getEncoder()
                .encodeToString(keys.generateKeyPair().getPrivate().getEncoded());
        String bote = "tipoff.publications.bote.";
        String echo = "tipoff.publications.echo.";
        news.install
                .set("tipoff.fields.town", "keyword")
                .set("tipoff.field-labels.town", "Region")
                .set("tipoff.pages.embed-origins", siteUrl())
                .set("tipoff.feeds.sources.bote.url", siteUrl() + "/feed")
                .set("tipoff.feeds.sources.bote.publication", "bote")
                .set("tipoff.feeds.interval", "1s")
                .set(bote + "from", "Der Bote <post@bote.example>")
                .set(bote + "public-url", base(BOTE))
                .set(bote + "language", "de")
                .set(bote + "brand.name", BOTE.brand())
                .set(bote + "brand.color", "#9a1750")
                .set(bote + "brand.postal-address", "Beispielweg 1, Musterstadt")
                .set(bote + "brand.link-parameters", "utm_source={publication}&utm_campaign={frequency}")
                .set(
                        bote + "brand.folder",
                        news.folder(
                                "bote",
                                Map.of(
                                        "assets/site.css", "/* Bote */",
                                        "messages_de.properties", "label_town=Ort",
                                        "messages_pl.properties",
                                                "link_title=Twoje alerty\npreview_total={0, plural, one {# wynik} few {# wyniki} other {# wyników}}",
                                        "mail/de/digest-subject.txt",
                                                "Ihre {digest.frequency} Übersicht: {digest.summary}{#if digest.frequency == 'hourly'}!{/if}")))
                .set(bote + "dkim.selector", "post")
                .set(bote + "dkim.private-key", "-----BEGIN PRIVATE KEY-----" + key + "-----END PRIVATE KEY-----")
                .set(echo + "from", "Écho <echo@tipoff.localhost>")
                .set(echo + "language", "fr")
                .set(echo + "brand.name", ECHO.brand())
                .set(echo + "brand.folder", news.folder("echo", Map.of("assets/site.css", "/* Echo */")))
                .set("tipoff.retry.first-delay", "1s");
        news.open();
    }

    @AfterAll
    void stop() {
        publishersSite.stop(0);
        if (news != null) {
            news.close();
        }
    }

    @Test
    void noArticleSenderLinkOrPreviewCrossesOver() throws IOException {
        String email = "all@example.org";
        for (Title title : ALL) {
            news.save(Map.of("subscriberId", "all", "email", email, "query", "tram", "publication", title.name()));
            news.save(Map.of(
                    "subscriberId",
                    "all",
                    "email",
                    email,
                    "query",
                    "bus",
                    "publication",
                    title.name(),
                    "frequency",
                    "hourly"));
            news.save(Map.of(
                    "subscriberId",
                    "pia",
                    "email",
                    "pia@example.org",
                    "query",
                    "bus",
                    "locale",
                    "de",
                    "frequency",
                    "hourly",
                    "publication",
                    title.name()));
        }
        news.publish(ALL.stream()
                .flatMap(title -> Stream.of(article(title, "tram"), article(title, "bus")))
                .toArray());
        news.drainThisHour();
        news.install.kafka().awaitIdle();

        List<ReceivedMail> mails = news.inbox.mailsTo(email);
        assertThat(mails).map(mail -> mail.header("Message-ID")).hasSize(6).doesNotHaveDuplicates();
        for (Title title : ALL) {
            List<ReceivedMail> own = mails.stream()
                    .filter(mail -> mail.header("From").contains(title.from()))
                    .toList();
            assertThat(own).hasSize(2).allSatisfy(mail -> {
                assertOnlyOf(title, mail.text());
                assertOnlyOf(title, mail.html());
                assertThat(mail.html()).contains("<html lang=\"" + title.language() + "\"");
                assertThat(List.of(link(mail, "manage"), link(mail, "unsubscribe")))
                        .allMatch(url -> url.startsWith(base(title)));
                assertThat(Objects.toString(mail.header("DKIM-Signature"), ""))
                        .contains(title.signer())
                        .matches(text -> text.isEmpty() == title.signer().isEmpty());
            });
            Document manage = page(link(own.get(0), "manage"));
            assertThat(manage.select("html").attr("lang")).isEqualTo(title.language());
            assertThat(manage.select("header .brand").text()).isEqualTo(title.brand());
            assertThat(manage.select("article")).hasSize(2);
            assertThat(get(manage.select("link[href*=site.css]").attr("abs:href"))
                            .body())
                    .contains(title.equals(BOTE) ? "Bote" : title.equals(ECHO) ? "Echo" : "site.css");
            String feed = manage.select("#feed-1").attr("value");
            assertThat(feed).startsWith(base(title));
            soon().untilAsserted(() -> assertOnlyOf(title, get(feed).body()));
            assertOnlyOf(
                    title,
                    page(base(title) + "/subscribe?q=tram" + (title.equals(ECHO) ? "&publication=echo" : ""))
                            .outerHtml());
            assertThat(news.api("POST", "/preview", Map.of("query", "tram OR bus", "publication", title.name()))
                            .findValuesAsText("id"))
                    .containsExactlyInAnyOrder("tram-" + title.name(), "bus-" + title.name());
            assertThat(news.read("/alerts?limit=1000&publication=" + title.name())
                            .findValuesAsText("feedUrl"))
                    .contains(feed)
                    .allMatch(url -> url.startsWith(base(title)));
        }
        assertThat(mails)
                .filteredOn(mail -> mail.header("From").contains(BOTE.from()))
                .allSatisfy(mail -> assertNoEnglish(mail))
                .anyMatch(mail -> mail.subject().equals("Ihre stündliche Übersicht: 1 neuer Artikel!")
                        && mail.text().contains("/bus?utm_source=bote&utm_campaign=hourly"));
        assertThat(news.inbox.mailsTo("pia@example.org"))
                .as("a reader's own language")
                .hasSize(3)
                .allMatch(mail -> mail.html().contains("<html lang=\"de\""));
        assertThat(news.read("/lookup?who=all&article=tram-bote").findValuesAsText("reason"))
                .contains("sent", "other-publication");

        assertThat(badges("all")).containsExactly(6, 2, 2);
        Http.body(news.request("/subscribers/all/badge?publication=bote").DELETE());
        assertThat(badges("all")).containsExactly(4, 0, 2);
        assertThat(get(news.api("POST", "/subscribers/all/links?publication=echo", Map.of())
                                .path("badge")
                                .asText())
                        .body())
                .contains("2");

        String manage = link(
                mails.stream()
                        .filter(mail -> mail.header("From").contains(ECHO.from()))
                        .findFirst()
                        .orElseThrow(),
                "manage");
        assertThat(page(manage + "/unsubscribe").select("button")).hasSize(2);
        news.post(manage + "/unsubscribe", Map.of("publication", "echo"));
        assertThat(news.alertsOf(email))
                .allMatch(alert -> alert.path("status").asText().equals("unsubscribed")
                        == alert.path("publication").asText().equals("echo"));
        news.post(manage + "/unsubscribe", Map.of());
        assertThat(news.statusesOf(email)).containsOnly("unsubscribed");
    }

    @Test
    void aPublicationsLanguageChoosesItsWordFormsAndAnUnknownNameIsRefused() {
        news.save(Map.of("email", "forms@example.org", "query", "Fährhaus", "publication", "BOTE"));
        news.publish(Map.of("id", "ferries", "title", "Neue Fährhäuser", "publication", "bote"));

        assertThat(news.mail("forms@example.org", 1).subject()).isEqualTo("Neue Fährhäuser");
        for (String path : List.of("/articles", "/alerts", "/preview")) {
            assertThatThrownBy(() -> news.api(
                            "POST",
                            path,
                            Map.of(
                                    "id",
                                    "x",
                                    "title",
                                    "x",
                                    "query",
                                    "x",
                                    "email",
                                    "x@example.org",
                                    "publication",
                                    "boat")))
                    .hasMessageContainingAll("gave 400", "default, bote, echo");
        }
        assertThat(get(news.url("/subscribe?publication=boat")).statusCode()).isEqualTo(404);
    }

    @Test
    void aPolledFeedsArticlesAreOfItsPublication() {
        ALL.forEach(title ->
                news.save(Map.of("email", "feed@example.org", "query", "Seilbahn", "publication", title.name())));
        soon().until(() -> news.api("POST", "/preview", Map.of("query", "Seilbahn", "publication", "bote"))
                .toString()
                .contains("Alte Seilbahn"));
        feedItems = "<item><guid>2</guid><title>Neue Seilbahn</title></item>";

        assertThat(news.mail("feed@example.org", 1).header("From")).contains(BOTE.from());
        news.install.kafka().awaitIdle();
        assertThat(news.inbox.mailsTo("feed@example.org")).hasSize(1);
    }

    @Test
    void aSenderWhomTheRelayRefusesHoldsUpNoOtherPublication() {
        news.inbox.onSender(
                from -> from.equals(BOTE.from()) ? Reply.refuse(550, "5.7.1 Sender not verified") : Reply.accept());
        try {
            Stream.of(BOTE, ECHO)
                    .forEach(title -> news.save(
                            Map.of("email", "relay@example.org", "query", "metro", "publication", title.name())));
            news.install.api().postLines("/articles", List.of(article(BOTE, "metro"), article(ECHO, "metro")));

            assertThat(news.mail("relay@example.org", 1).header("From")).contains(ECHO.from());
            soon().until(() ->
                    get(news.url("/q/health/well")).body().contains("refuses the sender of the publication bote"));
        } finally {
            news.inbox.onSender(from -> Reply.accept());
        }
        assertThat(news.mail("relay@example.org", 2).header("From")).contains(BOTE.from());
        soon().until(() -> !get(news.url("/q/health/well")).body().contains("refuses the sender"));
    }

    @Test
    void theLanguageIsThatOfTheLinkTheSubscriberTheBrowserOrThePublication() {
        assertThat(languageOf(base(BOTE) + "/manage", "ja, it;q=0.8")).isEqualTo("de");
        assertThat(languageOf(base(BOTE) + "/manage", "ja, es-MX;q=0.8, fr;q=0.5"))
                .isEqualTo("es");
        assertThat(languageOf(base(BOTE) + "/manage?lang=fr", "es")).isEqualTo("fr");
        assertThat(page(base(BOTE) + "/manage?lang=pl").text()).contains("Twoje alerty");
        assertThat(languageOf(news.url("/manage?lang=pl"), "*")).isEqualTo("en");

        String email = "lola@example.org";
        Http.body(BrandedInstall.form(base(BOTE) + "/subscribe", Map.of("email", email, "query", "faro"))
                .header("Accept-Language", "es"));
        ReceivedMail request = news.mail(email, 1);
        assertThat(request.html()).contains("<html lang=\"es\"");
        news.post(link(request, "confirm"), Map.of());
        assertThat(languageOf(link(request, "manage"), "fr")).isEqualTo("es");

        news.post(link(request, "manage") + "/language", Map.of("locale", "fr"));
        assertThat(news.read("/subscribers?email=" + email).findValuesAsText("locale"))
                .containsExactly("fr");
    }

    @ParameterizedTest
    @ValueSource(strings = {"de", "fr", "es"})
    void everyPageIsInTheReadersLanguageAndFitsAPhone(String language) {
        String email = language + "@example.org";
        String start = base(BOTE) + "/subscribe?lang=" + language;
        String word = "zebra" + language + "x";
        news.publish(IntStream.range(0, 3)
                .mapToObj(i -> Map.of(
                        "id",
                        word + i,
                        "title",
                        "Kiosk " + i,
                        "body",
                        "Radio, " + word + ", Taxi.",
                        "publication",
                        "bote",
                        "fields",
                        Map.of("town", "Graz")))
                .toArray());
        soon().until(() -> get(start + "&q=" + word).body().contains("Kiosk 2"));
        try (Browser browser = Browser.open(true)) {
            Consumer<String> look = name -> {
                soon().pollInSameThread()
                        .ignoreExceptions()
                        .until(() ->
                                browser.find("html").getDomAttribute("lang").equals(language));
                assertNoEnglish(name, Jsoup.parse(browser.source()));
                browser.inspect(language + "-" + name);
            };
            browser.go(start + "&q=" + word + "+%23taxi&frequency=daily");
            browser.find("details summary").click();
            look.accept("subscribe");
            browser.all("[name=days]").forEach(day -> day.click());
            browser.type("#query", "(" + word);
            browser.type("#email", "a..b@example.org");
            submit(browser, "[value=save]");
            look.accept("subscribe-errors");
            browser.find("[name=days]").click();
            browser.type("#query", word);
            browser.type("#email", email);
            submit(browser, "[value=save]");
            look.accept("sent");

            ReceivedMail request = news.mail(email, 1);
            browser.go(link(request, "confirm"));
            look.accept("confirm");
            submit(browser, "main button");
            String id = news.alertsOf(email).get(0).path("id").asText();
            news.save(Map.of("email", email, "query", word + " taxi", "publication", "bote"));
            news.save(Map.of("email", email, "query", word + " radio", "publication", "bote"));
            news.save(Map.of("email", email, "query", word, "publication", "echo"));
            news.publish(Map.of(
                    "id",
                    word,
                    "title",
                    "Kiosk",
                    "body",
                    word + " Taxi Radio",
                    "url",
                    "https://example.org/k",
                    "publication",
                    "bote"));
            ReceivedMail story = news.mail(email, 2);
            String manage = link(story, "manage");
            Map<String, String> pages = new TreeMap<>(Map.of(
                    "manage",
                    manage + "?done=confirmed",
                    "new",
                    manage + "/new",
                    "edit",
                    manage + "/alert/edit?alert=" + id,
                    "matches",
                    manage + "/alert/matches?alert=" + id,
                    "delete",
                    manage + "/alert/delete?alert=" + id,
                    "stop",
                    manage + "/unsubscribe",
                    "erase",
                    manage + "/erase",
                    "unsubscribe",
                    link(story, "unsubscribe")));
            Map.of("link", "/manage", "box", "/embed", "no-page", "/nothing")
                    .forEach((name, path) -> pages.put(name, base(BOTE) + path + "?lang=" + language));
            pages.forEach((name, url) -> {
                browser.go(url);
                look.accept(name);
            });
            browser.go(link(story, "unsubscribe"));
            submit(browser, "[name=List-Unsubscribe]");
            look.accept("unsubscribed");

            news.post(base(BOTE) + "/manage", Map.of("email", email));
            Map.of("confirm", request, "alert", story, "link", news.mail(email, 3))
                    .forEach((name, mail) -> {
                        assertNoEnglish(mail);
                        browser.show(mail.html());
                        browser.photograph(language + "-mail-" + name);
                    });
        }
    }

    @Test
    void theBoxWorksOnThePublishersPageAndNoOtherPageCanBeFramed() {
        String article = """
                <!DOCTYPE html><meta charset="utf-8"><title>Hafen</title><h1>Der Hafen wächst</h1>
                <iframe src="%1$s/embed?q=Hafen&frequency=daily&lang=de" title="Suchagent" style="width:100%%;height:100px;border:0"></iframe>
                <script async src="%1$s/assets/embed.js"></script>
                """.formatted(base(BOTE));
        publishersSite.createContext("/", exchange -> send(exchange, article));

        try (Browser browser = Browser.open(true)) {
            browser.go(siteUrl());
            soon().pollInSameThread()
                    .until(() -> browser.find("iframe").getSize().getHeight() > 200);
            browser.photograph("box-embedded");
            browser.enterFrame();
            browser.type("#email", "box@example.org");
            browser.find("button").click();
            browser.awaitText("box@example.org");
        }
        news.post(link(news.mail("box@example.org", 1), "confirm"), Map.of());

        assertThat(news.alertsOf("box@example.org"))
                .singleElement()
                .satisfies(alert -> assertThat(Stream.of("query", "publication", "frequency", "status")
                                .map(field -> alert.path(field).asText()))
                        .containsExactly("Hafen", "bote", "daily", "active"));
        assertThat(policyOf("/embed")).endsWith("frame-ancestors " + siteUrl());
        assertThat(Stream.of("/subscribe", "/manage").map(this::policyOf))
                .allMatch(policy -> policy.endsWith("frame-ancestors 'none'"));
    }

    private static void submit(Browser browser, String button) {
        WebElement before = browser.find("html");
        browser.find(button).click();
        soon().pollInSameThread()
                .ignoreExceptions()
                .until(() -> !browser.find("html").equals(before));
    }

    private static void assertOnlyOf(Title title, String text) {
        for (Title each : ALL) {
            assertThat(text.contains("Ausgabe " + each.name()))
                    .as("an article of %s in %s", each.name(), text)
                    .isEqualTo(each.equals(title));
            assertThat(text.contains(each.brand()))
                    .as("the name %s in %s", each.brand(), text)
                    .isEqualTo(each.equals(title));
            assertThat(each.equals(title) || !text.contains("Ort" + each.name()))
                    .as("a keyword of %s", each.name())
                    .isTrue();
        }
    }

    private static void assertNoEnglish(ReceivedMail mail) {
        assertNoEnglish("a mail", Jsoup.parse(mail.html()));
        assertThat((mail.subject() + "\n" + mail.text()).replaceAll("http\\S+", ""))
                .doesNotContainPattern(ENGLISH);
    }

    /** Time zones go by their ids. */
    private static void assertNoEnglish(String name, Document page) {
        page.select("#zone").remove();
        String attributes = Stream.of("placeholder", "aria-label", "title", "data-failed", "data-too-many")
                .flatMap(attribute -> page.select("[" + attribute + "]").eachAttr(attribute).stream())
                .collect(Collectors.joining(" "));
        assertThat(page.text() + " " + attributes).as(name).doesNotContainPattern(ENGLISH);
    }

    private static Map<String, Object> article(Title title, String word) {
        return Map.of(
                "id",
                word + "-" + title.name(),
                "title",
                word + ", Ausgabe " + title.name(),
                "url",
                "https://example.org/" + word,
                "publication",
                title.name(),
                "fields",
                Map.of("town", "Ort" + title.name()));
    }

    private List<Integer> badges(String subscriberId) {
        return Stream.of("", "?publication=bote", "?publication=echo&mode=exact")
                .map(query -> news.read("/subscribers/" + subscriberId + "/badge" + query)
                        .path("count")
                        .asInt())
                .toList();
    }

    private static Document page(String url) {
        return Jsoup.parse(Http.body(Http.to(url)), url);
    }

    private static String languageOf(String url, String accepted) {
        return Jsoup.parse(Http.body(Http.to(url).header("Accept-Language", accepted)))
                .select("html")
                .attr("lang");
    }

    private String policyOf(String path) {
        return get(news.url(path))
                .headers()
                .firstValue("Content-Security-Policy")
                .orElseThrow();
    }

    private String base(Title title) {
        return title.equals(BOTE) ? news.url("").replace(Loopback.HOST, "localhost") : news.url("");
    }

    private String siteUrl() {
        return "http://" + Loopback.address(publishersSite.getAddress().getPort());
    }

    private static void send(HttpExchange exchange, String text) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(text.getBytes(UTF_8));
        }
    }
}

package dev.tipoff.system.pages;

import static dev.tipoff.system.pages.BrandedInstall.get;
import static dev.tipoff.system.pages.BrandedInstall.link;
import static dev.tipoff.system.pages.BrandedInstall.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.install.Run;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.openqa.selenium.Keys;

/** The readers' pages, in a real browser and over plain HTTP. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PageScenarios {

    private static final String MARKUP = "<img src=x onerror=alert(1)>'\"><script>{brand}</script>";

    private BrandedInstall news;

    @BeforeAll
    void start() throws IOException {
        news = new BrandedInstall("PageScenarios");
        news.open();
    }

    @AfterAll
    void stop() {
        if (news != null) {
            news.close();
        }
    }

    @Test
    void aReaderSubscribesConfirmsReceivesEditsPausesAndUnsubscribes() {
        String email = "ada@example.org";
        try (Browser browser = Browser.open(true)) {
            browser.go(news.url("/"));
            browser.awaitText("See what you would get");
            browser.inspect("subscribe-empty");
            browser.type("#query", "flood (river");
            browser.awaitText("cannot be used yet");
            assertThat(browser.find("#preview mark").getText()).isEqualTo("(river");
            assertThat(browser.find("#query").getDomAttribute("aria-invalid")).isEqualTo("true");
            browser.control("Search tips").click();
            browser.inspect("subscribe-refused");
            browser.control("Search tips").click();
            browser.type("#query", "#metoo");
            browser.awaitText("No story matches so far");
            assertThat(browser.all("#preview .warn")).hasSize(1);

            browser.type("#query", "flood -football");
            browser.awaitText("A daily digest would bring them in one mail");
            assertThat(browser.all("#preview .bars span")).hasSize(30);
            assertThat(browser.find("#preview .stories mark").getText()).isEqualTo("flood");
            assertThat(browser.find("#announcer").getDomProperty("textContent")).contains("matches", "a day");
            browser.type("#email", email);
            browser.inspect("subscribe");
            browser.control("Switch to a daily digest").click();
            soon().until(() -> browser.all("#preview .hint").isEmpty());
            assertThat(browser.find("#time").isDisplayed()).isTrue();
            browser.control("As it happens").click();
            browser.click("Create alert", "Check your inbox");
            browser.inspect("sent");

            ReceivedMail request = news.mail(email, 1);
            assertThat(news.statusesOf(email)).containsExactly("unconfirmed");
            news.publish(ArticleRequest.of("early", "Too early", "A flood."));
            browser.show(request.html());
            browser.photograph("mail-confirm");
            browser.go(link(request, "confirm"));
            browser.inspect("confirm");
            browser.click("Confirm alert", "Your alert is confirmed");
            assertThat(news.alertsOf(email)).singleElement().satisfies(alert -> {
                assertThat(alert.path("timeZone").asText()).isEqualTo("Europe/Vienna");
                assertThat(alert.at("/consent/source").asText()).startsWith("double opt-in");
                assertThat(Instant.parse(alert.at("/consent/at").asText())).isBefore(news.install.now());
            });

            news.publish(ArticleRequest.of("bridge", "Bridge closed", "The flood has reached the deck.")
                    .at("https://example.org/bridge"));
            ReceivedMail story = news.mail(email, 2);
            assertThat(story.subject()).isEqualTo("Bridge closed");
            assertThat(List.of(story.text(), story.html()))
                    .allSatisfy(part -> assertThat(part)
                            .contains(BrandedInstall.NAME, BrandedInstall.POSTAL_ADDRESS, "example.org/privacy"));
            browser.show(story.html());
            browser.photograph("mail-alert");

            browser.go(link(story, "manage"));
            browser.click("Edit", "Edit your alert");
            browser.type("#query", "sandbag");
            browser.type("#name", "Sandbags");
            browser.awaitText("1 match");
            browser.control("Daily").click();
            browser.control("Sun").click();
            browser.inspect("edit");
            browser.control("As it happens").click();
            browser.click("Save changes", "Your changes are saved");
            news.publish(
                    ArticleRequest.of("old-query", "Water falls", "The flood is over."),
                    ArticleRequest.of("bags", "More sandbags", "Take one."));
            assertThat(news.mail(email, 3).subject()).isEqualTo("More sandbags");
            browser.click("Recent matches", "Volunteers fill");
            browser.inspect("matches");
            browser.click("Back to your alerts", "This page is yours alone");

            browser.click("Pause", "The alert is paused");
            news.publish(ArticleRequest.of("paused", "Sandbags run out", "None left."));
            browser.click("Resume", "running again");
            news.api(
                    "POST",
                    "/alerts",
                    Map.of(
                            "email",
                            email,
                            "query",
                            "tram OR bus",
                            "frequency",
                            "daily",
                            "time",
                            "07:30",
                            "days",
                            "mon-fri",
                            "timeZone",
                            "Europe/Vienna",
                            "status",
                            "paused"));
            browser.go(link(story, "manage") + "?done=resumed");
            browser.control("Follow in a feed reader").click();
            assertThat(browser.find("#feed-1").getDomProperty("value")).startsWith(news.url("/feed/"));
            assertThat(browser.text()).contains("On weekdays at 07:30 (Europe/Vienna)");
            browser.inspect("manage");

            browser.go(link(story, "unsubscribe"));
            browser.inspect("unsubscribe");
            browser.click("Unsubscribe", "You are unsubscribed");
            assertThat(news.statusesOf(email)).containsExactlyInAnyOrder("unsubscribed", "paused");
            browser.go(link(story, "manage"));
            browser.click("Unsubscribe from all alerts", "Unsubscribe from all alerts?");
            browser.inspect("ask");
            browser.click("Unsubscribe from all", "You are unsubscribed from all alerts");
            assertThat(news.statusesOf(email)).containsExactly("unsubscribed", "unsubscribed");
            news.publish(ArticleRequest.of("gone", "Sandbags again", "Some more."));
            assertThat(news.inbox.mailsTo(email)).hasSize(3);

            browser.go(link(request, "confirm"));
            browser.awaitText("This is how your alerts stand now");
            assertThat(news.statusesOf(email)).containsExactly("unsubscribed", "unsubscribed");
            browser.go(news.url("/confirm/cut-short"));
            browser.awaitText("This link does not work");
            browser.inspect("notice");
            browser.go(news.url("/manage"));
            browser.awaitText("Ihre <Meldungen> für heute");
            browser.inspect("link");
        }
    }

    @Test
    void theChosenLanguageReachesThePreviewAndTheAlertAndOutlastsAnEdit() {
        String email = "ulla@example.org";
        news.publish(Map.of("id", "ferries", "title", "Hafen", "body", "Neue Fährhäuser am Kai.", "language", "de"));
        try (Browser browser = Browser.open(true)) {
            browser.go(news.url("/"));
            browser.type("#query", "Fährhaus");
            browser.awaitText("No story matches so far");
            browser.find("#language").sendKeys("Deutsch");
            browser.awaitText("Neue Fährhäuser");
            browser.type("#email", email);
            browser.click("Create alert", "Check your inbox");
            browser.go(link(news.mail(email, 1), "confirm"));
            browser.click("Confirm alert", "Your alert is confirmed");
            browser.click("Edit", "Edit your alert");
            browser.type("#name", "Fähren");
            browser.click("Save changes", "Your changes are saved");
        }

        assertThat(news.alertsOf(email))
                .map(alert -> alert.path("name").asText()
                        + ' '
                        + alert.path("language").asText())
                .containsExactly("Fähren de");
    }

    @Test
    void aReaderStartsWithEachStoryOnceAndChoosesTheRestUnderMoreOptions() {
        String email = "calm@example.org";
        try (Browser browser = Browser.open(true)) {
            browser.go(news.url("/"));
            browser.type("#query", "lighthouse");
            browser.type("#email", email);
            assertThat(browser.find("#similar").isDisplayed()).isFalse();
            browser.control("Monthly").click();
            browser.find("#day-of-month").sendKeys("Last");
            browser.control("More options").click();
            browser.find("#sort").sendKeys("Most");
            browser.find("[name=quiet]").click();
            browser.find("#quiet-to").sendKeys("22:00");
            browser.click("Create alert", "Choose two different times");
            browser.inspect("options");
            browser.find("#quiet-to").sendKeys("06:30");
            browser.click("Create alert", "Check your inbox");
            browser.go(link(news.mail(email, 1), "confirm"));
            browser.awaitText("On the last day of each month at 07:00 (Europe/Vienna), quiet from 22:00 to 06:30");
            browser.click("Confirm alert", "Your alert is confirmed");
            assertThat(optionsOf(email)).containsExactly("once", "relevance", "31", "06:30");

            browser.click("Edit", "Edit your alert");
            browser.find("#similar").sendKeys("Send");
            browser.find("[name=quiet]").click();
            browser.click("Save changes", "Your changes are saved");
        }
        assertThat(optionsOf(email)).containsExactly("all", "relevance", "31", "");
    }

    private List<String> optionsOf(String email) {
        return news.alertsOf(email).stream()
                .flatMap(alert -> Stream.of("/similar", "/sort", "/dayOfMonth", "/quietHours/to")
                        .map(field -> alert.at(field).asText()))
                .toList();
    }

    @Test
    void theFormsWorkByKeyboardWithScriptsOff() {
        String email = "bo@example.org";
        try (Browser browser = Browser.open(false)) {
            browser.go(news.url("/subscribe"));
            browser.tabTo("What do you want to follow?");
            browser.press("insurers", Keys.ENTER);
            browser.awaitText("Insurers raise premiums");
            assertThat(browser.find("#preview-button").isDisplayed())
                    .as("the button that a script would hide")
                    .isTrue();
            browser.tabTo("As it happens");
            browser.press(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ARROW_DOWN);
            browser.tabTo("Day");
            browser.press("Fri", Keys.TAB, "18:15", Keys.TAB, "Asia/Tokyo");
            browser.tabTo("Your email address");
            browser.press("bo@example", Keys.ENTER);
            browser.awaitText("Enter an email address");
            browser.photograph("subscribe-error");
            browser.tabTo("Your email address");
            browser.press(Keys.END, ".org", Keys.ENTER);
            browser.awaitText("Check your inbox");

            browser.go(link(news.mail(email, 1), "confirm"));
            enter(browser, "Confirm alert", "Every Friday at 18:15 (Asia/Tokyo)", "Your alert is confirmed");
            enter(browser, "Edit", "Edit your alert");
            browser.tabTo("Name of the alert");
            browser.press("Premiums", Keys.ENTER);
            browser.awaitText("Your changes are saved");
            assertThat(browser.text()).contains("Premiums", "Every Friday at 18:15 (Asia/Tokyo)");
            enter(browser, "Pause", "The alert is paused");
            assertThat(news.statusesOf(email)).containsExactly("paused");

            browser.go(news.url("/manage"));
            browser.tabTo("Your email address");
            browser.press(email, Keys.ENTER);
            browser.awaitText("Check your inbox");
            browser.go(link(news.mail(email, 2), "manage"));
            enter(browser, "Delete", "Delete this alert?");
            enter(browser, "Delete alert", "You have no alerts");
            assertThat(news.alertsOf(email)).isEmpty();
            enter(browser, "Erase your data", "Erase your data?");
            enter(browser, "Erase my data", "Your data is erased");
            assertThat(get(link(news.mail(email, 2), "manage")).statusCode()).isEqualTo(410);
        }
    }

    @Test
    void fetchingEveryLinkOfEveryMailAndOfThePagesBehindThemChangesNothing() {
        String email = "cy@example.org";
        String id =
                news.install.api().add(AlertRequest.immediate(email, "comet")).subscriberId();
        news.publish(ArticleRequest.of("comet", "A comet", "Look up."));
        news.subscribe(email, "eclipse");
        news.mail(email, 2);
        news.post(news.url("/manage"), Map.of("email", email));
        news.mail(email, 3);
        String before = Http.body(news.request("/subscribers/" + id));

        Deque<String> open = new ArrayDeque<>();
        news.inbox.mailsTo(email).forEach(mail -> {
            assertThat(link(mail, "manage")).isNotEmpty();
            open.addAll(Jsoup.parse(mail.html()).select("a").eachAttr("href"));
        });
        Set<String> fetched = new HashSet<>();
        while (!open.isEmpty()) {
            String url = open.remove();
            if (url.startsWith(news.url("/")) && fetched.add(url)) {
                Document page = Jsoup.parse(get(url).body(), url);
                open.addAll(page.select("a").eachAttr("abs:href"));
                open.addAll(page.select("form[action]").eachAttr("abs:action"));
            }
        }

        assertThat(String.join(" ", fetched))
                .contains("/confirm/", "/unsubscribe/", "/pause?", "/delete?", "/erase", "/export");
        assertThat(Http.body(news.request("/subscribers/" + id)))
                .isEqualTo(before)
                .contains("unconfirmed");
        assertThat(news.inbox.mailsTo(email)).hasSize(3);
    }

    @Test
    void aTokenThatWasAlteredOrIsAnothersOrOfAnotherKindIsRefused() {
        news.install
                .api()
                .add(AlertRequest.immediate("di@example.org", "glacier")
                        .withId("di/1")
                        .withSubscriberId("di"));
        news.install
                .api()
                .add(AlertRequest.immediate("ed@example.org", "volcano").withSubscriberId("ed"));
        BrandedInstall.Links di = news.links("di");
        BrandedInstall.Links ed = news.links("ed");
        String[] own = token(ed.manage()).split("\\.", -1);
        String spliced = own[0] + "." + token(di.manage()).split("\\.", -1)[1] + "." + own[2];

        assertThat(get(di.manage() + "/alert/edit?alert=di%2F1").body()).contains("glacier");
        for (String token : List.of(spliced, token(di.manage()) + "A", token(di.subscribe()), token(di.badge()), "x")) {
            assertThat(get(news.url("/manage/" + token)).statusCode()).isEqualTo(404);
            assertThat(news.post(news.url("/manage/" + token + "/erase"), Map.of())
                            .statusCode())
                    .isEqualTo(404);
            assertThat(news.post(news.url("/confirm/" + token), Map.of()).statusCode())
                    .isEqualTo(404);
        }
        assertThat(get(news.url("/subscribe/" + token(di.manage()))).statusCode())
                .isEqualTo(404);
        for (String step : List.of("edit", "pause", "resume", "delete")) {
            assertThat(news.post(ed.manage() + "/alert/" + step + "?alert=di%2F1", Map.of("query", "lava"))
                            .statusCode())
                    .isEqualTo(404);
        }
        assertThat(get(ed.manage() + "/alert/matches?alert=di%2F1").statusCode())
                .isEqualTo(404);
        assertThat(news.install.api().alert("di/1"))
                .extracting(Api.SavedAlert::query, Api.SavedAlert::status)
                .containsExactly("glacier", "active");
    }

    @Test
    void markupStaysTextAScriptUrlIsNoLinkAndARestrictedBodyIsNotShown() {
        String email = "fay@example.org";
        String query = "walrus OR \"<img src=x onerror=alert>\"";
        news.publish(
                Map.of(
                        "id",
                        "markup",
                        "title",
                        "Walrus " + MARKUP,
                        "body",
                        "A walrus " + MARKUP,
                        "source",
                        MARKUP,
                        "url",
                        "javascript:alert(1)"),
                Map.of(
                        "id",
                        "paid",
                        "title",
                        "For subscribers",
                        "body",
                        "The walrus is a secret.",
                        "summary",
                        "A teaser.",
                        "restricted",
                        true));
        Map<String, String> fields = Map.of("email", email, "query", query, "name", MARKUP);
        soon().until(() -> get(news.url("/subscribe?q=walrus")).body().contains("2 matches"));
        news.post(news.url("/subscribe"), fields);
        ReceivedMail request = news.mail(email, 1);
        String manage = link(request, "manage");
        String alert = "?alert=" + news.alertsOf(email).get(0).path("id").asText();

        String preview =
                Http.body(BrandedInstall.form(news.url("/subscribe"), fields).header("HX-Request", "true"));
        List<String> pages = new ArrayList<>(List.of(preview, request.html()));
        pages.add(news.post(news.url("/subscribe"), Map.of("email", MARKUP, "query", MARKUP, "name", MARKUP))
                .body());
        pages.add(news.post(news.url("/manage"), Map.of("email", MARKUP)).body());
        Stream.of(
                        link(request, "confirm"),
                        link(request, "unsubscribe"),
                        manage,
                        manage + "/alert/edit" + alert,
                        manage + "/alert/delete" + alert,
                        manage + "/alert/matches" + alert)
                .forEach(url -> pages.add(Http.body(Http.to(url))));

        assertThat(preview).contains("A teaser.");
        assertThat(pages).allSatisfy(html -> {
            Document page = Jsoup.parse(html);
            assertThat(page.text() + page.select("input").eachAttr("value")).contains(MARKUP);
            assertThat(page.select("img, [onerror], script:not([src]), [href^=javascript]"))
                    .isEmpty();
            assertThat(html).doesNotContain("is a secret");
        });
    }

    @Test
    void theAnswerIsTheSameWhoeverIsSubscribedAndAskingChangesNothingOfTheirs() {
        news.install
                .api()
                .add(AlertRequest.immediate("has@example.org", "otter").withId("has"));
        news.install
                .api()
                .add(AlertRequest.immediate("left@example.org", "otter").withId("left"));
        news.install.api().change("left", "status", "unsubscribed");
        news.api("POST", "/suppressions", Map.of("email", "blocked@example.org", "reason", "complaint"));

        for (String path : List.of("/subscribe", "/manage")) {
            assertThat(Stream.of("unknown" + path.length(), "blocked", "has", "left")
                            .map(name -> {
                                HttpResponse<String> answer = news.post(
                                        news.url(path), Map.of("email", name + "@example.org", "query", "otter"));
                                return answer.statusCode() + answer.body().replace(name + "@", "@");
                            })
                            .distinct())
                    .singleElement()
                    .asString()
                    .startsWith("200");
        }

        news.mail("has@example.org", 2);
        news.mail("left@example.org", 2);
        assertThat(news.inbox.mailsTo("has@example.org"))
                .anyMatch(mail -> mail.text().contains("that you have already"));
        assertThat(news.inbox.mails())
                .map(ReceivedMail::recipient)
                .doesNotContain("blocked@example.org", "unknown7@example.org");
        assertThat(news.statusesOf("has@example.org")).containsExactly("active");
        assertThat(news.statusesOf("left@example.org")).containsExactly("unsubscribed");
        ReceivedMail request = news.inbox.mailsTo("left@example.org").stream()
                .filter(mail -> mail.subject().startsWith("Confirm"))
                .findFirst()
                .orElseThrow();
        news.post(link(request, "confirm"), Map.of());
        assertThat(news.statusesOf("left@example.org")).containsExactly("active");
    }

    @Test
    void aSignedLinkSubscribesUnderTheSitesIdAndAChangeOfAddressEndsTheOldLinks() {
        String subscribe = news.links("user-17").subscribe();
        assertThat(Jsoup.parse(get(subscribe + "?q=%22red+alert%22&frequency=weekly")
                                .body())
                        .select("#query, [name=frequency][checked]")
                        .eachAttr("value"))
                .containsExactly("\"red alert\"", "weekly");
        news.post(subscribe, Map.of("email", "typo@example.org", "query", "badger"));
        String mistaken = link(news.mail("typo@example.org", 1), "confirm");
        news.post(subscribe, Map.of("email", "gil@example.org", "query", "badger"));
        ReceivedMail request = news.mail("gil@example.org", 1);

        assertThat(news.post(link(request, "confirm"), Map.of()).statusCode()).isEqualTo(303);
        assertThat(news.post(mistaken, Map.of()).statusCode()).isEqualTo(410);
        assertThat(news.alertsOf("gil@example.org"))
                .map(alert -> alert.path("subscriberId").asText())
                .containsExactly("user-17");

        news.post(subscribe, Map.of("email", "other@example.org", "query", "see spam.example"));
        assertThat(news.mail("gil@example.org", 2).text()).contains("/confirm/").doesNotContain("spam.example");
        news.post(news.url("/manage"), Map.of("email", "GIL@example.org"));
        String manage = link(news.mail("gil@example.org", 3), "manage");
        assertThat(get(manage).body()).contains("badger");

        news.api("PATCH", "/subscribers/user-17", Map.of("email", "gil@example.net"));
        assertThat(get(manage).statusCode()).isEqualTo(410);
    }

    @Test
    void whoeverHasAReadersFormerAddressDoesNotBecomeThatReader() {
        String id = news.install
                .api()
                .add(AlertRequest.immediate("hal@example.org", "private"))
                .subscriberId();
        news.api("PATCH", "/subscribers/" + id, Map.of("email", "hal@example.net"));

        news.subscribe("hal@example.org", "heron");
        ReceivedMail request = news.mail("hal@example.org", 1);
        news.post(link(request, "confirm"), Map.of());

        assertThat(Http.body(Http.to(link(request, "manage"))))
                .contains("heron")
                .doesNotContain("private");
        assertThat(news.alertsOf("hal@example.net")).hasSize(1);
    }

    @Test
    void aWebhooksUrlIsKeptByAnEditAndShownNowhere() {
        String hook = "https://hooks.example.org/very-secret";
        news.api(
                "PUT",
                "/alerts/hooked",
                Map.of("subscriberId", "ivy", "query", "lynx", "webhookUrl", hook, "status", "paused"));
        String manage = news.links("ivy").manage();

        assertThat(news.post(manage + "/alert/edit?alert=hooked", Map.of("query", "bobcat"))
                        .statusCode())
                .isEqualTo(303);

        assertThat(Http.body(news.request("/alerts/hooked"))).contains(hook, "bobcat", "paused");
        assertThat(Stream.of("", "/export", "/alert/edit?alert=hooked").map(path -> Http.body(Http.to(manage + path))))
                .allSatisfy(page -> assertThat(page).contains("bobcat").doesNotContain("very-secret"));
    }

    @Test
    void aConfirmationWaitsForTheRelayAndItsUnsubscribeLinkWithdrawsTheRequest() {
        AtomicInteger tries = new AtomicInteger();
        news.inbox.onRecipient(to -> to.startsWith("jo@") && tries.incrementAndGet() == 1
                ? Reply.refuse(450, "4.2.0 Greylisted")
                : Reply.accept());
        news.subscribe("jo@example.org", "marten");
        ReceivedMail request = news.mail("jo@example.org", 1);

        news.post(link(request, "unsubscribe"), Map.of());

        assertThat(Http.body(news.request("/alerts?limit=1000"))).doesNotContain("marten");
        assertThat(news.post(link(request, "confirm"), Map.of()).statusCode()).isEqualTo(410);
    }

    @Test
    void aDigestUsesTheReplacedTemplateAndLeadsToWhatItOnlyCounts() throws IOException {
        news.install.api().add(AlertRequest.hourly("kim@example.org", "regatta"));
        news.publish(IntStream.range(0, 23)
                .mapToObj(i -> ArticleRequest.of("race" + i, "Race " + i, "At the regatta."))
                .toArray());
        Instant end = news.install.now().truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(1));
        String topic = news.install.prefix() + "hourly_" + end.toEpochMilli();
        String later = Duration.between(Instant.now(), end.plusSeconds(60)).toString();
        String broken = news.folder("broken", Map.of("mail/digest.txt", "{digest.sumary}"));

        Run.Result refused = news.install
                .runner(Map.of("tipoff.clock.offset", later, "tipoff.brand.folder", broken), "drain", topic)
                .finish();
        assertThat(refused.exitCode()).isNotZero();
        assertThat(refused.output()).contains("mail/digest.txt", "sumary");
        Run.Result drained = news.install
                .runner(Map.of("tipoff.clock.offset", later), "drain", topic)
                .finish();
        assertThat(drained.exitCode()).as(drained.output()).isZero();

        ReceivedMail digest = news.mail("kim@example.org", 1);
        assertThat(digest.subject()).isEqualTo(BrandedInstall.NAME + ": 23 new articles");
        assertThat(digest.text()).contains("and 3 more");
        assertThat(Jsoup.parse(get(link(digest, "matches")).body()).select(".stories li"))
                .hasSize(23);
        assertThat(get(link(digest, "manage")).body()).contains("regatta");
    }

    @Test
    void badFormsGetAPageThatSaysSoAndSendNothing() {
        Map<String, String> daily = Map.of("email", "lee@example.org", "query", "fog", "frequency", "daily");
        assertThat(news.post(news.url("/subscribe"), daily).body()).contains("Choose at least one day");
        assertThat(news.subscribe("lee@example.org", "-fog").body()).contains("id=\"query-error\"");
        for (Map.Entry<String, String> field : Map.of(
                        "timeZone", "Mars/Olympus", "time", "07:10", "day", "someday", "name", "n".repeat(201))
                .entrySet()) {
            Map<String, String> fields = new HashMap<>(daily);
            fields.putAll(Map.of("frequency", "weekly", field.getKey(), field.getValue()));
            HttpResponse<String> answer = news.post(news.url("/subscribe"), fields);
            assertThat(answer.statusCode()).as(field.getKey()).isEqualTo(400);
            assertThat(answer.body()).contains("<h1");
        }
        Map<String, String> oversized = new HashMap<>(daily);
        oversized.put("query", "q".repeat(300_000));
        HttpResponse<String> tooLong = news.post(news.url("/subscribe"), oversized);
        assertThat(tooLong.statusCode()).isEqualTo(413);
        assertThat(tooLong.body()).contains("<h1", "That is too long");
        assertThat(news.inbox.mailsTo("lee@example.org")).isEmpty();
    }

    /** Last, since its second notifier deletes every alert that is not confirmed at once. */
    @Test
    @Order(Integer.MAX_VALUE)
    void limitsHoldOverInstancesAndRequestsAndSignedLinksExpire() {
        news.subscribe("late@example.org", "tortoise");
        ReceivedMail request = news.mail("late@example.org", 1);
        String second = news.install
                .startNotifier(Map.of(
                        "tipoff.consumers.enabled", "false",
                        "tipoff.pages.subscribe", "false",
                        "tipoff.pages.confirm-within", "1s",
                        "tipoff.pages.previews-per-client", "2",
                        "tipoff.clock.offset",
                                Duration.between(
                                                Instant.now(),
                                                news.install.now().plusSeconds(600))
                                        .toString(),
                        "tipoff.brand.logo", news.url("/assets/logo.svg")))
                .ready()
                .url();
        List<String> forms = List.of(news.url("/manage"), second + "/manage");

        List<CompletableFuture<Integer>> toOneInbox = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> news.post(forms.get(i % 2), Map.of("email", "Vic.tim+" + i + "@example.org"))
                                .statusCode(),
                        work -> new Thread(work).start()))
                .toList();
        assertThat(toOneInbox)
                .map(CompletableFuture::join)
                .containsOnly(200, 429)
                .filteredOn(status -> status == 200)
                .hasSize(BrandedInstall.MAILS_PER_ADDRESS);
        assertThat(news.subscribe("victim@example.org", "flood").statusCode()).isEqualTo(429);
        assertThat(IntStream.range(0, BrandedInstall.MAILS_PER_CLIENT + 2)
                        .mapToObj(i -> Http.send(BrandedInstall.form(
                                                forms.get(i % 2), Map.of("email", "many" + i + "@example.org"))
                                        .header("X-Forwarded-For", "203.0.113." + i + ", 198.51.100.7"))
                                .statusCode()))
                .endsWith(200, 429, 429);

        news.install
                .api()
                .add(AlertRequest.immediate("mo@example.org", "mole")
                        .withId("mo")
                        .withSubscriberId("mo"));
        news.post(news.url("/manage"), Map.of("email", "mo@example.org"));
        String edit =
                link(news.mail("mo@example.org", 1), "manage").replace(news.url(""), second) + "/alert/edit?alert=mo";
        assertThat(IntStream.range(0, 3)
                        .mapToObj(i -> Http.send(BrandedInstall.form(edit, Map.of("query", "mole"))
                                        .header("HX-Request", "true"))
                                .statusCode()))
                .containsExactly(200, 200, 429);

        assertThat(get(second + "/subscribe").statusCode()).isEqualTo(404);
        assertThat(news.post(second + "/subscribe", Map.of("email", "a@example.org", "query", "fog"))
                        .statusCode())
                .isEqualTo(404);
        assertThat(Jsoup.parse(get(second + "/manage").body())
                        .select("header img")
                        .attr("alt"))
                .isEqualTo(BrandedInstall.NAME);
        assertThat(get(news.url("/assets/logo.svg")).headers().firstValue("Content-Type"))
                .contains("image/svg+xml");

        soon().untilAsserted(() -> assertThat(Http.body(news.request("/alerts?limit=1000")))
                .doesNotContain("tortoise")
                .contains("mole"));
        assertThat(news.post(link(request, "confirm"), Map.of()).statusCode()).isEqualTo(410);

        String fresh = news.links("mo").manage();
        assertThat(get(fresh).statusCode()).isEqualTo(200);
        assertThat(get(fresh.replace(news.url(""), second)).statusCode())
                .as("ten minutes later")
                .isEqualTo(410);
    }

    private static void enter(Browser browser, String control, String... expected) {
        browser.tabTo(control);
        browser.press(Keys.ENTER);
        Stream.of(expected).forEach(browser::awaitText);
    }

    private static String token(String link) {
        return link.substring(link.lastIndexOf('/') + 1);
    }
}

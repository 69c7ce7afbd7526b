package dev.tipoff.system.pages;

import static dev.tipoff.system.pages.BrandedInstall.get;
import static dev.tipoff.system.pages.BrandedInstall.link;
import static dev.tipoff.system.pages.BrandedInstall.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.install.Service;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** What readers really do: go back, tap twice, keep old tabs, and subscribe in two places. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReaderScenarios {
    private BrandedInstall news;

    @BeforeAll
    void start() throws IOException {
        news = new BrandedInstall("ReaderScenarios");
        news.install.set("tipoff.brand.logo", news.url("/assets/logo.svg"));
        news.open();
    }

    @AfterAll
    void stop() {
        if (news != null) {
            news.close();
        }
    }

    @Test
    void aConfirmedRequestJoinsTheSubscriberWhoHasTheAddress() {
        String email = "una@example.org";
        news.subscribe(email, "puffin");
        String early = link(news.mail(email, 1), "confirm");
        news.save(Map.of("subscriberId", "site-42", "email", email, "query", "gannet"));
        news.subscribe("UNA@example.org", "gannet OR tern");

        assertThat(news.textAfter(link(news.mail(email, 2), "confirm"), Map.of()))
                .contains("Your alert is confirmed");
        assertThat(news.textAfter(early, Map.of())).contains("Your alert is confirmed", "puffin", "gannet");
        assertThat(news.textAfter(early, Map.of())).contains("Your alert is confirmed");

        assertThat(news.read("/subscribers?email=" + email).findValuesAsText("id"))
                .containsExactly("site-42");
        assertThat(news.read("/alerts?subscriberId=site-42").findValuesAsText("status"))
                .containsExactly("active", "active", "active");
        news.publish(ArticleRequest.of("birds", "A gannet and a puffin", "And a tern."));
        assertThat(news.inbox.mailsTo(email)).hasSize(3);
    }

    @Test
    void aMailedLinkShowsStopsAndErasesAllWhoHaveTheAddress() {
        String email = "two@example.org";
        news.save(Map.of("subscriberId", "site-43", "email", email, "query", "osprey"));
        news.save(Map.of("email", email, "query", "osprey"));
        news.save(Map.of("email", email, "query", "kestrel"));
        news.publish(ArticleRequest.of("osprey", "An osprey", "It is back."));
        String manage = link(news.mail(email, 1), "manage");

        assertThat(Jsoup.parse(get(manage).body()).select("article")).hasSize(3);
        assertThat(get(news.links("site-43").manage()).body())
                .as("the site's link")
                .doesNotContain("kestrel");
        assertThat(get(manage + "/export").body()).contains("site-43", "kestrel");
        news.post(link(news.mail(email, 1), "unsubscribe"), Map.of("List-Unsubscribe", "One-Click"));
        assertThat(news.statusesOf(email)).containsExactlyInAnyOrder("unsubscribed", "unsubscribed", "active");
        news.post(manage + "/unsubscribe", Map.of());
        assertThat(news.statusesOf(email)).hasSize(3).containsOnly("unsubscribed");

        assertThat(news.textAfter(manage + "/erase", Map.of())).contains("Your data is erased");
        assertThat(news.alertsOf(email)).isEmpty();
        assertThat(news.read("/subscribers?email=" + email).path("items")).isEmpty();
    }

    @Test
    void aDigestsLinksOfferAChoiceOrLessMailAndShowWhatItCounted() {
        String email = "three@example.org";
        List<String> ids = Stream.of("alder", "birch", "cedar")
                .map(tree -> news.save(Map.of("email", email, "query", tree, "frequency", "hourly")))
                .toList();
        news.publish(IntStream.range(0, 60)
                .mapToObj(i -> ArticleRequest.of("alder" + i, "Alder " + i, "It grows."))
                .toArray());
        news.install.api().change(ids.get(0), "status", "paused");
        news.publish(IntStream.range(0, 5)
                .mapToObj(i -> ArticleRequest.of("paused" + i, "Alder unseen", "A birch, a cedar."))
                .toArray());
        news.install.api().change(ids.get(0), "status", "active");
        news.drainThisHour();
        ReceivedMail digest = news.mail(email, 1);
        String more = link(digest, "matches");

        assertThat(digest.text()).contains("and 40 more");
        assertThat(get(more).body()).contains("60 matches").doesNotContain("unseen");
        news.install.api().change(ids.get(0), "query", "elm");
        assertThat(get(more).body()).contains("60 matches");
        assertThat(Stream.of(more, more + "?page=2")
                        .map(url -> Jsoup.parse(get(url).body())
                                .select(".stories li")
                                .size()))
                .containsExactly(50, 10);

        try (Browser browser = Browser.open(true)) {
            browser.go(link(digest, "unsubscribe"));
            browser.inspect("unsubscribe-choice");
            Stream.of("birch", "cedar", "elm")
                    .forEach(name -> browser.control(name).click());
            browser.click("Unsubscribe", "Tick at least one");
            browser.control("birch").click();
            browser.click("Unsubscribe", "These alerts go on");
            browser.inspect("unsubscribe-some");
            browser.go(link(digest, "unsubscribe"));
            browser.control("elm").click();
            browser.click("One digest a week", "Every Monday at 07:00");
            browser.inspect("unsubscribe-less");

            browser.show(digest.html());
            browser.usePhoneInTheDark();
            assertThat(browser.find("img").getCssValue("background-color"))
                    .as("behind a dark logo")
                    .isEqualTo("rgba(255, 255, 255, 1)");
        }
        assertThat(ids.stream()
                        .map(id -> news.install.api().alert(id))
                        .map(alert -> alert.status() + " " + alert.frequency()))
                .containsExactly("active hourly", "unsubscribed hourly", "active weekly");
    }

    @Test
    void theFormKeepsWhatWasTypedAfterBackAndAtALimit() {
        String email = "back@example.org";
        try (Browser browser = Browser.open(true)) {
            browser.go(news.url("/subscribe"));
            browser.type("#query", "insurers");
            browser.type("#name", "Premiums");
            browser.type("#email", email);
            browser.click("Create alert", "Check your inbox");
            browser.back();
            browser.awaitText("Insurers raise premiums");
            assertThat(typed(browser)).containsExactly("insurers", "Premiums", email);

            useUpMails(email);
            browser.type("#name", "Other");
            browser.click("Create alert", "Please try again in 24 hours");
            assertThat(typed(browser)).containsExactly("insurers", "Other", email);
            browser.inspect("subscribe-limit");
            browser.back();
            soon().pollInSameThread()
                    .ignoreExceptions()
                    .untilAsserted(() -> assertThat(typed(browser)).containsExactly("insurers", "Other", email));
        }
        HttpResponse<String> refused = news.post(news.url("/manage"), Map.of("email", email));
        assertThat(refused.statusCode()).isEqualTo(429);
        assertThat(refused.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(86_000L, 86_401L);
        assertThat(refused.body()).contains("value=\"" + email + "\"", "24 hours");
    }

    @Test
    void aManageLinkCreatesAnAlertAtOnceWhateverTheLimits() {
        String email = "limit@example.org";
        news.save(Map.of("email", email, "query", "newt"));
        String manage = news.mailedLink(email);
        useUpMails(email);
        try (Browser browser = Browser.open(true)) {
            browser.go(manage);
            browser.click("Create an alert", "It starts at once");
            browser.inspect("new");
            browser.type("#query", "toad");
            browser.click("Create alert", "Your alert has started");
            assertThat(browser.all("article")).hasSize(2);
        }
        news.post(manage + "/new", Map.of("query", "toad"));
        assertThat(news.statusesOf(email)).containsExactly("active", "active");
    }

    @Test
    void twoTapsAreOne() {
        String email = "twice@example.org";
        assertThat(twice(() -> news.subscribe(email, "stoat").statusCode())).containsOnly(200);
        news.install.kafka().awaitIdle();
        String manage = link(news.mail(email, 1), "manage");
        news.post(link(news.mail(email, 1), "confirm"), Map.of());
        String delete = manage + "/alert/delete?alert="
                + news.alertsOf(email).get(0).path("id").asText();

        assertThat(twice(() -> news.textAfter(delete, Map.of())))
                .allMatch(page -> page.contains("The alert is deleted"));
        assertThat(news.textAfter(link(news.mail(email, 1), "confirm"), Map.of()))
                .contains("how your alerts stand", "You have no alerts");
        assertThat(twice(() -> news.textAfter(manage + "/erase", Map.of())))
                .allMatch(page -> page.contains("Your data is erased"));
        assertThat(news.inbox.mailsTo(email)).hasSize(1);
    }

    @Test
    void thereAreNoTwins() {
        String email = "twin@example.org";
        String kept = news.save(Map.of("email", email, "query", "vole", "timeZone", "Asia/Tokyo"));
        String edited = news.save(Map.of("email", email, "query", "shrew"));

        news.post(news.url("/subscribe"), Map.of("email", email, "query", "vole", "timeZone", "Europe/Lisbon"));
        ReceivedMail answer = news.mail(email, 1);
        assertThat(answer.text()).contains("that you have already");
        assertThat(news.textAfter(
                        link(answer, "manage") + "/alert/edit?alert=" + edited,
                        Map.of("query", "Vole", "name", "Voles")))
                .contains("the two are now one");

        assertThat(news.alertsOf(email))
                .map(alert ->
                        alert.path("id").asText() + " " + alert.path("name").asText())
                .containsExactly(kept + " Voles");
    }

    @Test
    void aPausedAlertThatIsAskedForAgainTakesItsNewNameOnceConfirmed() {
        String email = "again@example.org";
        String id = news.save(Map.of("email", email, "query", "hare", "name", "Old", "status", "paused"));
        news.post(news.url("/subscribe"), Map.of("email", email, "query", "hare", "name", "Hares"));
        ReceivedMail request = news.mail(email, 1);

        assertThat(List.of(request.text(), get(link(request, "confirm")).body()))
                .allMatch(text -> text.contains("Hares"));
        assertThat(news.read("/alerts/" + id).path("name").asText()).isEqualTo("Old");
        news.post(link(request, "confirm"), Map.of());
        assertThat(news.read("/alerts/" + id).path("name").asText()).isEqualTo("Hares");
    }

    @Test
    void aStalePageIsAnsweredWithTheTrueState() {
        String email = "stale@example.org";
        String alert = "?alert=" + news.save(Map.of("email", email, "query", "mink"));
        String manage = news.mailedLink(email);
        news.post(manage + "/unsubscribe", Map.of());

        assertThat(news.textAfter(manage + "/alert/pause" + alert, Map.of()))
                .contains("Nothing has changed", "Unsubscribed")
                .doesNotContain("paused");
        news.api("POST", "/suppressions", Map.of("email", email, "reason", "bounce"));
        assertThat(news.textAfter(manage + "/alert/resume" + alert, Map.of()))
                .contains("cannot bring you mail", "We cannot mail")
                .doesNotContain("running again");
    }

    @Test
    void anErrorIsInViewOnAPhoneAndNamesItsCause() {
        try (Browser browser = Browser.open(true)) {
            browser.usePhoneInTheDark();
            browser.go(news.url("/subscribe?q=flood&frequency=daily"));
            browser.all("[name=days]").forEach(day -> day.click());
            browser.type("#email", "dee@example.org");
            browser.click("Create alert", "Choose at least one day");
            soon().pollInSameThread().until(() -> browser.isInView("#days-error"));

            browser.control("Mon").click();
            browser.type("#email", "dee..x@example.org");
            browser.click("Create alert", "has a misplaced dot");
            soon().pollInSameThread().until(() -> browser.isInView("#email-error"));

            String[] parts = browser.source().split("(?<=autofocus=\"\">)", 2);
            browser.go(news.url("/nothing"));
            browser.receive("<!DOCTYPE html>" + parts[0], parts[1]);
            assertThat(browser.isInView("#email-error"))
                    .as("after a pause just behind the field")
                    .isTrue();
        }
    }

    @Test
    void aZoneThatIsNotListedIsTakenOrNoticed() {
        try (Browser browser = Browser.open(true)) {
            browser.zone("Etc/GMT+5");
            browser.go(news.url("/subscribe"));
            assertThat(browser.find("#zone").getDomProperty("value")).isEqualTo("Etc/GMT+5");
            assertThat(browser.find("#zone-unknown").isDisplayed()).isFalse();

            browser.runBeforeEachPage(
                    "Intl.DateTimeFormat.prototype.resolvedOptions = () => ({timeZone: 'America/Newer_Than_Us'})");
            browser.go(news.url("/subscribe"));
            browser.awaitText("We do not know your device’s time zone");
        }
    }

    @Test
    void anUnknownPathIsAPageForABrowserAndJsonForAProgram() {
        for (String path : List.of("/nothing/here", "/manage/a/b/c")) {
            HttpResponse<String> page = Http.send(Http.to(news.url(path)).header("Accept", "text/html,*/*;q=0.8"));
            assertThat(page.statusCode()).isEqualTo(404);
            assertThat(page.body()).contains("<h1", "There is no such page");
        }
        assertThat(get(news.url("/nothing")).body()).contains("urn:tipoff:problem:not-found");
        assertThat(Http.send(news.request("/nothing").header("Accept", "text/html"))
                        .body())
                .contains("urn:tipoff:problem:not-found");
    }

    @Test
    void aBrandFolderIsCheckedAtTheStartAndItsAssetsMayBeInFolders() throws IOException {
        HttpResponse<String> font = get(news.url("/assets/fonts/serif.woff2"));
        assertThat(font.body()).isEqualTo("A font");
        assertThat(font.headers().firstValue("Content-Type")).contains("font/woff2");
        assertThat(Files.readAllLines(news.notifier.process().log().file()).stream()
                        .filter(line -> line.contains("is not used")))
                .singleElement()
                .asString()
                .contains("mail/digets.txt in tipoff.brand.folder");

        String wrong = news.folder("wrong", Map.of("words.properties", "day_pattern=d MMM foo"));
        assertThatThrownBy(() -> news.install
                        .startNotifier(Map.of("tipoff.brand.folder", wrong))
                        .ready())
                .hasMessageContaining("day_pattern of words.properties");
    }

    /** Last, since its second notifier erases everybody who has no alert. */
    @Test
    @Order(Integer.MAX_VALUE)
    void aSubscriberWhoHasHadNoAlertForTheSetTimeIsErased() {
        for (String status : List.of("active", "paused", "unsubscribed")) {
            news.save(Map.of(
                    "subscriberId", status, "email", status + "@example.org", "query", "moth", "status", status));
        }
        news.install
                .api()
                .delete(news.save(Map.of("subscriberId", "deleted", "email", "deleted@example.org", "query", "moth")));
        news.install
                .api()
                .delete(news.save(Map.of(
                        "subscriberId",
                        "hooked",
                        "webhookUrl",
                        "https://example.org/h",
                        "query",
                        "moth",
                        "status",
                        "paused")));

        Service eraser = news.install
                .startNotifier(Map.of("tipoff.consumers.enabled", "false", "tipoff.subscribers.erase-after", "2s"))
                .ready();

        soon().untilAsserted(() -> assertThat(Stream.of("active", "paused", "unsubscribed", "deleted", "hooked")
                        .map(id -> Http.send(news.request("/subscribers/" + id)).statusCode()))
                .containsExactly(200, 200, 404, 404, 404));
        assertThat(eraser.metric("tipoff_erasures_total", "no-alerts")).isGreaterThanOrEqualTo(2);
    }

    private void useUpMails(String email) {
        for (int i = 0; i < BrandedInstall.MAILS_PER_ADDRESS; i++) {
            news.post(news.url("/manage"), Map.of("email", email));
        }
    }

    /** At once, and a third time when both are done. */
    private static <T> List<T> twice(Supplier<T> tap) {
        CompletableFuture<T> first = CompletableFuture.supplyAsync(tap, work -> new Thread(work).start());
        return List.of(tap.get(), first.join(), tap.get());
    }

    private static List<String> typed(Browser browser) {
        return Stream.of("#query", "#name", "#email")
                .map(field -> browser.find(field).getDomProperty("value"))
                .toList();
    }
}

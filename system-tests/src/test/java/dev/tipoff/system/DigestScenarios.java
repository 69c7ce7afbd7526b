package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** What a digest holds, given what happened during its window. */
class DigestScenarios extends ScenarioInstall {
    private static final int BURST_LIMIT = 3;

    private final UtcWindow hour = UtcWindow.hourAt(morning);

    @BeforeAll
    void start() {
        install.clockAt(morning).set("tipoff.immediate.max-per-hour", String.valueOf(BURST_LIMIT));
        Service.awaitReady(install.startPercolator(), install.startNotifier());
    }

    /** They share one window: each case acts while it is open, and returns what to check once it is drained. */
    @TestFactory
    List<DynamicTest> onceTheHourIsDrained() {
        List<DynamicTest> checks = List.of(
                oneDigest(),
                noEmptyDigest(),
                listedOnce(),
                mailedAtOnce(),
                pastTheBurstLimit(),
                quietHours(),
                urgentArticle(),
                editedAlert(),
                pausedAlert(),
                deletedAlert(),
                changedArticles(),
                newFrequency(),
                openWindow(),
                drainedAgain());
        drainOnceEnded(hour);
        return checks;
    }

    private DynamicTest oneDigest() {
        Reader reader = Reader.alone();
        api.add(reader.hourly());
        ArticleRequest older = reader.story().published(morning.minusSeconds(60));
        ArticleRequest newer = reader.story().published(morning).at("https://example.org/newer");
        publish(older, newer);
        assertThat(mailsTo(reader)).isEmpty();

        return dynamicTest("one digest comes after the window, newest first, and nothing before", () -> {
            ReceivedMail digest = onlyMailTo(reader);
            assertThat(digest.subject()).isEqualTo("Your hourly digest: 2 new articles for " + reader.word());
            assertThat(digest.text())
                    .containsSubsequence(newer.title(), newer.url(), older.title())
                    .doesNotContain("limit");
            assertThat(digest.html()).containsSubsequence(newer.url(), newer.title(), older.title());
        });
    }

    private DynamicTest noEmptyDigest() {
        Reader unmatched = Reader.alone();
        Reader letDown = Reader.alone();
        api.addAll(List.of(unmatched.hourly(), letDown.hourly()));
        ArticleRequest only = letDown.story();
        publish(only);
        api.retract(only.id());
        kafka.awaitIdle();

        return dynamicTest("a reader with nothing to be told gets no digest", () -> {
            assertThat(mailsTo(List.of(unmatched, letDown))).isEmpty();
            assertThat(reasons(letDown)).containsExactly("retracted");
        });
    }

    private DynamicTest listedOnce() {
        Reader reader = Reader.alone();
        api.addAll(List.of(reader.hourly(reader.word() + " news"), reader.hourly(reader.word() + " today")));
        ArticleRequest article = reader.story();
        publish(article);

        return dynamicTest("an article that matches two alerts is listed once", () -> {
            ReceivedMail digest = onlyMailTo(reader);
            assertThat(digest.text())
                    .containsOnlyOnce(article.title())
                    .contains("1 new article ", "also matches " + reader.word() + " today");
            assertThat(digest.html()).containsOnlyOnce(article.title());
        });
    }

    private DynamicTest mailedAtOnce() {
        Reader reader = Reader.alone();
        String urgent = Reader.newWord();
        api.addAll(List.of(reader.hourly(), reader.immediate(urgent)));
        ArticleRequest breaking = Reader.story(reader.word() + " and " + urgent);
        ArticleRequest ordinary = reader.story();
        publish(breaking, ordinary);

        return dynamicTest(
                "an article that was mailed at once is not listed",
                () -> assertThat(mailsTo(reader))
                        .satisfiesExactly(
                                mail -> assertThat(mail.subject()).isEqualTo(breaking.title()),
                                digest -> assertThat(digest.text())
                                        .contains(ordinary.title())
                                        .doesNotContain(breaking.title())));
    }

    private DynamicTest pastTheBurstLimit() {
        Reader reader = Reader.alone();
        api.add(reader.immediate());
        List<ArticleRequest> articles = Reader.stories(BURST_LIMIT + 4, reader.word());
        publish(articles.toArray(ArticleRequest[]::new));
        List<String> atOnce = subjectsTo(reader);

        return dynamicTest("past the burst limit the rest come in an hourly digest that says why", () -> {
            assertThat(atOnce).hasSize(BURST_LIMIT);
            assertThat(mailsTo(reader)).hasSize(BURST_LIMIT + 1);
            ReceivedMail digest = mailsTo(reader).get(BURST_LIMIT);
            assertThat(digest.subject()).startsWith("Your hourly digest: 4 new articles");
            assertThat(List.of(digest.text(), digest.html())).allMatch(part -> part.contains("reached the limit"));
            assertThat(articles)
                    .allMatch(article ->
                            atOnce.contains(article.title()) != digest.text().contains(article.title()));
        });
    }

    private DynamicTest quietHours() {
        Reader reader = Reader.alone();
        api.change(api.add(reader.immediate()).id(), "quietHours", "22:00-11:00");
        publish(reader.story(), reader.story());
        List<ReceivedMail> meanwhile = mailsTo(reader);
        return dynamicTest("what falls within quiet hours comes as one digest at their end", () -> {
            assertThat(meanwhile).isEmpty();
            assertThat(onlyMailTo(reader).subject())
                    .isEqualTo("From your quiet hours: 2 new articles for " + reader.word());
            assertThat(reasons(reader)).containsExactly("sent", "quiet-hours", "quiet-hours");
        });
    }

    private DynamicTest urgentArticle() {
        Reader asleep = Reader.alone();
        Reader flooded = Reader.alone();
        Reader hourly = Reader.following(asleep.word());
        api.change(api.add(asleep.immediate()).id(), "quietHours", "22:00-12:00");
        api.change(api.add(hourly.hourly()).id(), "quietHours", "22:00-12:00");
        api.add(flooded.immediate());
        publish(Reader.stories(BURST_LIMIT, flooded.word()).toArray(ArticleRequest[]::new));
        ArticleRequest ordinary = asleep.story();
        publish(ordinary);
        api.call(
                "POST",
                "/articles",
                Map.of("id", "urgent", "title", "Fire", "body", asleep.word() + " " + flooded.word(), "urgent", true));
        kafka.awaitIdle();
        return dynamicTest("an urgent article passes quiet hours and the burst limit", () -> {
            assertThat(subjectsTo(asleep)).containsExactly("Fire");
            assertThat(subjectsTo(flooded)).hasSize(BURST_LIMIT + 1).endsWith("Fire");
            assertThat(onlyMailTo(hourly).text())
                    .contains("Your hourly digest", "Fire")
                    .doesNotContain(ordinary.title());
        });
    }

    @Test
    void aMonthlyDigestComesOnItsDay() {
        Reader reader = Reader.alone();
        ZonedDateTime end =
                morning.atZone(ZoneOffset.UTC).plusDays(2).withHour(7).withMinute(30);
        api.call(
                "POST",
                "/alerts",
                Map.of(
                        "email",
                        reader.email(),
                        "query",
                        reader.word(),
                        "frequency",
                        "monthly",
                        "dayOfMonth",
                        end.getDayOfMonth(),
                        "time",
                        "07:30"));
        publish(reader.story(), reader.story());

        done(install.runner(
                Map.of(
                        "tipoff.clock.offset",
                        Duration.between(Instant.now(), end.plusMinutes(1)).toString()),
                "drain",
                install.prefix() + "monthly_" + end.toInstant().toEpochMilli()));

        assertThat(onlyMailTo(reader).subject()).isEqualTo("Your monthly digest: 2 new articles for " + reader.word());
    }

    private DynamicTest editedAlert() {
        Reader reader = Reader.alone();
        String alertId = api.add(reader.hourly()).id();
        ArticleRequest wanted = reader.story();
        ArticleRequest unwanted = Reader.story(reader.word() + " and football");
        publish(wanted, unwanted);
        api.change(alertId, "query", reader.word() + " -football");

        return dynamicTest("an edited alert lists what it collected and still matches", () -> {
            assertThat(onlyMailTo(reader).text()).contains(wanted.title()).doesNotContain(unwanted.title());
            assertThat(reasons(reader)).containsExactlyInAnyOrder("sent", "no-longer-matches");
        });
    }

    private DynamicTest pausedAlert() {
        Reader paused = Reader.alone();
        Reader resumed = Reader.following(paused.word());
        String pausedAlert = api.add(paused.hourly()).id();
        String resumedAlert = api.add(resumed.hourly()).id();
        ArticleRequest before = paused.story();
        ArticleRequest meanwhile = paused.story();
        publish(before);
        api.change(pausedAlert, "status", "paused");
        api.change(resumedAlert, "status", "paused");
        publish(meanwhile);
        api.change(resumedAlert, "status", "active");

        return dynamicTest("a paused alert sends nothing, and a resumed one what came while it was active", () -> {
            assertThat(mailsTo(paused)).isEmpty();
            assertThat(reasons(paused)).containsExactly("alert-paused");
            assertThat(onlyMailTo(resumed).text()).contains(before.title()).doesNotContain(meanwhile.title());
        });
    }

    private DynamicTest deletedAlert() {
        Reader reader = Reader.alone();
        String otherWord = Reader.newWord();
        api.add(reader.hourly());
        String alertId = api.add(reader.hourly(otherWord)).id();
        ArticleRequest kept = reader.story();
        ArticleRequest dropped = Reader.story(otherWord);
        publish(kept, dropped);
        api.delete(alertId);

        return dynamicTest("a deleted alert's section is left out", () -> {
            assertThat(onlyMailTo(reader).text()).contains(kept.title()).doesNotContain(dropped.title(), otherWord);
            assertThat(reasons(reader)).containsExactlyInAnyOrder("sent", "alert-gone");
        });
    }

    private DynamicTest changedArticles() {
        Reader reader = Reader.alone();
        api.add(reader.hourly());
        ArticleRequest corrected = reader.story();
        ArticleRequest rewritten = reader.story();
        ArticleRequest retracted = reader.story();
        publish(corrected, rewritten, retracted);
        api.retract(retracted.id());
        publish(
                corrected.withText("A better title", corrected.body()),
                rewritten.withText(rewritten.title(), "Now about something else."));

        return dynamicTest(
                "articles are listed as they are now",
                () -> assertThat(onlyMailTo(reader).text())
                        .containsOnlyOnce("A better title")
                        .doesNotContain(corrected.title(), rewritten.title(), retracted.title()));
    }

    private DynamicTest newFrequency() {
        Reader reader = Reader.alone();
        String alertId = api.add(reader.hourly()).id();
        ArticleRequest before = reader.story();
        ArticleRequest after = reader.story();
        publish(before);
        api.change(alertId, "frequency", "daily");
        publish(after, before.withText(before.title(), before.body() + " More follows."));

        return dynamicTest("after a new frequency, what was collected arrives once, at the old time", () -> {
            assertThat(onlyMailTo(reader).text()).contains(before.title()).doesNotContain(after.title());

            drainOnceEnded(UtcWindow.dayAt(morning));

            assertThat(mailsTo(reader)).hasSize(2);
            assertThat(mailsTo(reader).get(1).text())
                    .contains("daily digest", after.title())
                    .doesNotContain(before.title());
        });
    }

    private DynamicTest openWindow() {
        int before = inbox.count();
        Run.Result early =
                install.runner("drain", install.prefix() + hour.topic()).finish();
        int sent = inbox.count() - before;

        return dynamicTest("a drain of an open window sends nothing, exits 2 and says when it ends", () -> {
            assertThat(sent).isZero();
            assertThat(early.exitCode()).isEqualTo(2);
            assertThat(early.output()).contains("is still open. It ends at " + hour.end());
        });
    }

    private DynamicTest drainedAgain() {
        return dynamicTest("a replay of the window sends nothing", () -> {
            int before = inbox.count();
            kafka.rewind(Subscription.ofWindow(hour.topic()));

            assertThat(drainOnceEnded(hour).output()).contains("Digests sent: 0. Left to be retried: 0.");
            assertThat(inbox.count()).isEqualTo(before);
        });
    }
}

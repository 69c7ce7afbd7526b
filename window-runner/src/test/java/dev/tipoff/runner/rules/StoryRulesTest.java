package dev.tipoff.runner.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.check.CheckResult;
import dev.tipoff.delivery.check.EffectRunner;
import dev.tipoff.delivery.check.Effects;
import dev.tipoff.delivery.digest.DigestId;
import dev.tipoff.delivery.digest.WindowMatches;
import dev.tipoff.delivery.immediate.ImmediateCheck;
import dev.tipoff.delivery.pipeline.DeliveryPipeline.Result;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.runner.InProcessInstall;
import dev.tipoff.runner.RunnerServers;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.ledger.Claim;
import dev.tipoff.store.ledger.Ledger;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** What becomes of the copies of a story. The burst limit here is two. */
@QuarkusTest
class StoryRulesTest extends InProcessInstall {
    private static final AlertOptions ONCE = AlertOptions.ofStored("{\"similar\":\"once\"}");
    private static final Schedule HOURLY = Schedule.hourly(ZoneOffset.UTC);

    @Inject
    History history;

    @Inject
    Ledger ledger;

    @Inject
    ImmediateCheck immediate;

    @Inject
    EffectRunner effectRunner;

    private final String reader = UUID.randomUUID().toString();

    @BeforeEach
    void subscribe() {
        // Other tests count what waits in the windows of their own hours.
        clock.advance(Duration.ofDays(-2));
        subscribe(reader, "storm", Schedule.immediate(), ONCE);
    }

    @Test
    void twelveCopiesAreOneMailAndLeaveTheBurstLimitToOtherStories() {
        List<Match> copies = copies(12, "storm");
        copies.forEach(this::deliver);
        Match other = match("other", json -> json.put("body", text("Southport")), "storm");

        assertThat(deliver(other)).isEqualTo(Result.SENT);
        assertThat(mailsTo(reader)).map(ReceivedMail::subject).containsExactly("Storm 0", "Storm other");
        assertThat(done(history.latest(reader, copies.get(11).articleId(), 10)))
                .map(History.Delivery::outcome, History.Delivery::detail)
                .containsExactly(tuple(Outcome.SAME_STORY, copies.get(0).articleId()));
    }

    @RepeatedTest(5)
    void copiesThatRaceAreOneMail() {
        List<Match> copies = copies(8, "storm");
        done(Each.map(copies, copies.size(), copy -> pipeline.deliver(copy, 0)));
        // Those that were put off come again.
        copies.forEach(this::deliver);

        assertThat(mailsTo(reader)).hasSize(1);
    }

    @Test
    void aCopyWaitsForOneThatIsNotYetSentAndGoesIfThatNeverIs() {
        List<Match> copies = copies(2, "storm");
        RunnerServers.inbox.onData(mail -> Reply.refuse(451, "4.2.2 Mailbox full"));
        assertThat(deliver(copies.get(0))).isEqualTo(Result.POSTPONED);
        assertThat(deliver(copies.get(1))).isEqualTo(Result.POSTPONED);
        assertThat(done(history.latest(reader, copies.get(1).articleId(), 10))).isEmpty();

        assertThat(done(pipeline.deliver(copies.get(0), 2)))
                .as("its last attempt")
                .isEqualTo(Result.NOT_SENT);
        RunnerServers.inbox.onData(mail -> Reply.accept());

        assertThat(deliver(copies.get(1))).isEqualTo(Result.SENT);
    }

    @Test
    void afterAnHourItLeavesTheStoryToTheOthersRetries() {
        List<Match> copies = copies(2, "storm");
        RunnerServers.inbox.onData(mail -> Reply.refuse(451, "4.2.2 Mailbox full"));
        deliver(copies.get(0));
        RunnerServers.inbox.onData(mail -> Reply.accept());
        clock.advance(Duration.ofHours(1));

        assertThat(List.of(deliver(copies.get(1)), deliver(copies.get(0))))
                .containsExactly(Result.NOT_SENT, Result.SENT);
    }

    @Test
    void twoCopiesThatACrashLeftClaimedDoNotLeaveTheStoryToEachOther() {
        List<Match> copies = copies(2, "storm");
        copies.forEach(
                copy -> assertThat(done(immediate.check(copy, new Effects()))).isInstanceOf(CheckResult.Ready.class));
        copies.forEach(copy -> done(ledger.claim(Claim.of(copy, Instant.EPOCH, null), null)));
        clock.advance(Duration.ofHours(2));

        // Both are checked before either has let go of its claim.
        Effects effects = new Effects();
        List<CheckResult> results = done(Each.map(copies, 1, copy -> immediate.check(copy, effects)));
        done(effectRunner.run(effects.all()));
        assertThat(results).as("each sees the other's claim").noneMatch(CheckResult.Ready.class::isInstance);
        for (CheckResult result : results) {
            if (result instanceof CheckResult.Blocked waiting) {
                done(pipeline.deliver(waiting.task(), 0));
            }
        }

        assertThat(mailsTo(reader)).hasSize(1);
    }

    @Test
    void aStoryIdOrACanonicalUrlMakesOneStoryOfOtherWords() {
        String url = "https://example.org/" + reader;
        assertThat(List.of(
                        deliver(match("a", json -> json.put("storyId", reader), "storm")),
                        deliver(match("b", json -> json.put("story_id", reader), "storm")),
                        deliver(match("c", json -> json.put("url", url), "storm")),
                        deliver(match("d", json -> json.put("url", url + "?utm_source=x"), "storm")),
                        deliver(match("e", json -> json.put("url", url + "-2").put("canonicalUrl", url), "storm"))))
                .containsExactly(Result.SENT, Result.NOT_SENT, Result.SENT, Result.NOT_SENT, Result.NOT_SENT);
    }

    @Test
    void theSameWordsAWeekLaterAreAnotherReport() {
        deliver(copies(1, "storm").get(0));
        clock.advance(Duration.ofDays(7));

        assertThat(deliver(match("again", json -> json.put("body", text("Northport")), "storm")))
                .isEqualTo(Result.SENT);
    }

    @Test
    void anAlertThatWantsAllCopiesGetsThemBesideOneThatDoesNot() {
        subscribe(reader, "harbour", Schedule.immediate());
        copies(2, "storm", "harbour").forEach(this::deliver);

        assertThat(mailsTo(reader)).hasSize(2);
        assertThat(done(history.latest(reader, null, 10)))
                .map(delivery -> delivery.subject().alertIds().size())
                .containsExactlyInAnyOrder(2, 1);
    }

    @Test
    void aDigestListsTheFirstCopyAndCountsTheOtherOutlets() {
        subscribe(reader, "harbour", HOURLY, ONCE);
        List<Match> copies = copies(12, "harbour");

        assertThat(drain(copies)).isEqualTo(Result.SENT);

        ReceivedMail digest = mailsTo(reader).get(0);
        assertThat(digest.subject()).contains("1 new article ");
        assertThat(List.of(digest.text(), digest.html()))
                .allSatisfy(part -> assertThat(part)
                        .contains("Storm 0", "also in 11 outlets")
                        .doesNotContain("Storm 1"));
        assertThat(done(history.latest(reader, null, 10)))
                .map(
                        History.Delivery::outcome,
                        delivery -> delivery.subject().articleIds().size())
                .containsExactlyInAnyOrder(tuple(Outcome.SENT, 1), tuple(Outcome.SAME_STORY, 11));
    }

    @Test
    void aStoryIsToldOnceAcrossDigestsAndSingleMails() {
        subscribe(reader, "harbour", HOURLY, ONCE);
        List<Match> copies = copies(2, "harbour");

        assertThat(drain(copies.subList(0, 1))).isEqualTo(Result.SENT);
        assertThat(drain(copies.subList(1, 2))).isEqualTo(Result.NOT_SENT);
        assertThat(deliver(match("late", json -> json.put("body", text("Northport")), "storm")))
                .isEqualTo(Result.NOT_SENT);
    }

    @Test
    void aDigestThatIsTriedAgainKeepsItsCount() {
        subscribe(reader, "harbour", HOURLY, ONCE);
        List<Match> copies = copies(3, "harbour");
        Window window = HOURLY.windowAt(clock.instant());
        RunnerServers.inbox.onData(mail -> Reply.refuse(451, "4.2.2 Mailbox full"));
        assertThat(drain(window, copies)).isEqualTo(Result.POSTPONED);
        RunnerServers.inbox.onData(mail -> Reply.accept());

        assertThat(drain(window, copies)).isEqualTo(Result.SENT);
        assertThat(mailsTo(reader).get(0).text()).contains("also in 2 outlets");
    }

    @Test
    void byRelevanceTheOldestArticleLeadsADigestThatHasNoRoomForAll() {
        subscribe(reader, "harbour", HOURLY, AlertOptions.ofStored("{\"sort\":\"relevance\"}"));
        List<Match> matches = IntStream.range(0, 25)
                .mapToObj(number -> match(
                        "no" + number + "x",
                        json -> json.put(
                                "body",
                                number == 0
                                        ? "The harbour is shut. Ships wait at the harbour."
                                        : "A walk ended at the harbour."),
                        "harbour"))
                .toList();

        drain(matches);

        assertThat(mailsTo(reader).get(0).text())
                .containsSubsequence("Storm no0x", "Storm no24x", "Storm no23x", "and 5 more");
    }

    private List<Match> copies(int count, String... queries) {
        return IntStream.range(0, count)
                .mapToObj(number -> match(
                        String.valueOf(number),
                        json -> json.put("source", "Outlet " + number)
                                .put(
                                        "body",
                                        "CITY " + number + " (dpa) - " + text("Northport") + " Copyright 2026 Outlet "
                                                + number + "."),
                        queries))
                .toList();
    }

    private String text(String place) {
        return "The harbour of " + place + " was closed after storm " + reader
                + " drove two freighters onto the breakwater, the port"
                + " authority said. Nobody was hurt, and the sailors were taken ashore by the coast guard.";
    }

    private Match match(String name, Consumer<ObjectNode> fields, String... queries) {
        clock.advance(Duration.ofSeconds(1));
        ObjectNode json =
                JsonNodeFactory.instance.objectNode().put("id", reader + name).put("title", "Storm " + name);
        fields.accept(json);
        done(index((Article) new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES).read(json)));
        List<String> alertIds =
                Stream.of(queries).map(query -> reader + "-" + query).toList();
        return new Match(reader, reader + name, alertIds, clock.instant(), false, Destination.MAIL);
    }

    private Result deliver(Match match) {
        return done(pipeline.deliver(match, 0));
    }

    private Result drain(List<Match> matches) {
        return drain(HOURLY.windowAt(clock.instant()), matches);
    }

    private Result drain(Window window, List<Match> matches) {
        done(articles.refresh());
        clock.advance(Duration.between(clock.instant(), window.end()));
        List<WindowMatches.Placed> entries = IntStream.range(0, matches.size())
                .mapToObj(offset -> new WindowMatches.Placed(offset, matches.get(offset)))
                .toList();
        return done(pipeline.deliver(
                new WindowMatches(new DigestId(reader, Destination.MAIL, window), entries.size(), entries)));
    }
}

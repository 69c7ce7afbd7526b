package dev.tipoff.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.ArticleState.Receipt;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.article.Retraction;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.query.FailedTerm;
import dev.tipoff.core.query.ParsedQuery;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.publish.MatchPublisher;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.messaging.records.RecordJson;
import dev.tipoff.messaging.records.Saturation;
import dev.tipoff.messaging.records.SignUpRequest;
import dev.tipoff.messaging.topics.Topics;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.deadletters.DeadLetters;
import dev.tipoff.notifier.signup.OptIns;
import dev.tipoff.search.articles.ArticleDocument;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.search.articles.ArticleTexts;
import dev.tipoff.search.articles.ArticleUpkeep;
import dev.tipoff.search.articles.LoadedArticle;
import dev.tipoff.search.client.Elasticsearch;
import dev.tipoff.search.client.Indices;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.store.suppressions.Suppressions;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each answer is asked of the API and of the page. The test does the percolator's part. */
@QuarkusTest
class LookupTest {

    @Inject
    ArticleIndex articles;

    @Inject
    ArticleUpkeep upkeep;

    @Inject
    ArticleJson articleJson;

    @Inject
    KafkaPublisher publisher;

    @Inject
    MatchPublisher matchPublisher;

    @Inject
    Topics topics;

    @Inject
    DeadLetters deadLetters;

    @Inject
    OptIns optIns;

    @Inject
    Elasticsearch cluster;

    @Inject
    Indices indices;

    @Inject
    ArticleTexts texts;

    @Inject
    WindowTopics windows;

    @Inject
    Suppressions suppressions;

    @Inject
    Clock clock;

    private final String reader = UUID.randomUUID().toString();
    private final String address = reader + "@example.org";
    private final String article = "article-" + reader;
    private final String url = "https://example.org/" + reader;

    @AfterEach
    void letMailGo() {
        NotifierServers.inbox.onSender(from -> Reply.accept());
        ApiCalls.call("DELETE", "/api/hold", "");
    }

    @Test
    void anAddressFindsAllWhoHaveItNowAndNotWhoMovedAway() {
        alert("'query':'storm'");
        String movedAway = ApiCalls.post("/api/alerts", "{'email':'" + address + "','query':'fog'}")
                .at("/subscriberId");
        ApiCalls.call("PATCH", "/api/subscribers/" + movedAway, "{'email':'elsewhere@example.org'}");
        String movedIn = ApiCalls.post("/api/alerts", "{'email':'old-" + address + "','query':'hail'}")
                .at("/subscriberId");
        ApiCalls.call("PATCH", "/api/subscribers/" + movedIn, "{'email':'" + address + "'}");
        String typed = address.toUpperCase(Locale.ROOT);

        assertThat(page(typed, "")).contains(movedIn, "storm", "hail").doesNotContain("elsewhere@", "fog");
        assertThat(expect(typed, "", "ready").path("subscribers"))
                .map(subscriber -> subscriber.path("id").asText())
                .containsExactlyInAnyOrder(reader, movedIn);
    }

    @Test
    void anAddressWithoutASubscriberShowsItsRequestAndItsSuppression() {
        expect(address, "", "no-such-subscriber");

        done(optIns.ask(
                List.of(reader),
                new Subscriber(reader, new EmailAddress(address), null),
                new AlertChoices(QueryText.of("sleet"), null, Schedule.immediate(), AlertOptions.DEFAULT)));
        JsonNode asked = expect(address.toUpperCase(Locale.ROOT), "", "unconfirmed");
        assertThat(asked.at("/requests/0/subscriberId").asText()).isEqualTo(reader);
        assertThat(asked.at("/requests/0/query").asText()).isEqualTo("sleet");
        assertThat(api(reader, "").at("/requests/0/email").asText()).isEqualTo(address);

        ApiCalls.post("/api/suppressions", "{'email':'" + address + "','reason':'complaint'}");
        ApiCalls.call("DELETE", "/api/subscribers/" + reader, "");
        JsonNode erased = expect(address, "", "suppressed");
        assertThat(erased.at("/answer/detail").asText()).contains("complaint");
        assertThat(erased.path("requests")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            storms coast glacier                  | missing glacier
            storm -(windfall OR lottery)          | excluded windfall
            storm -(windfall lottery) tag:sport   | filter tag:sport
            title:windfall OR volcan*             | missing title:windfall,missing volcan*
            """)
    void anAlertThatDoesNotMatchNamesItsTermsAndNothingOfARestrictedBody(String query, String terms) {
        alert("'query':'" + query + "'");
        store("'title':'Storm on the coast','body':'The secret windfall.','tags':'weather','restricted':true");

        JsonNode answer = expect(address, url, "no-match");

        assertThat(answer.at("/explanations/0/alerts/0/answer/terms"))
                .map(term ->
                        term.path("cause").asText() + " " + term.path("term").asText())
                .containsExactly(terms.split(",", -1));
        assertThat(answer + page(address, url)).doesNotContain("secret");
    }

    /** The percolator is held to the same cases, which are model-labelled. */
    @Test
    void noTermFailsJustWhereAQueryCaseMatches() throws IOException {
        List<JsonNode> cases =
                Files.readAllLines(Path.of("../src-shared/search/src/test/resources/query-cases.jsonl")).stream()
                        .map(JsonInput::parse)
                        .filter(line -> line.has("article"))
                        .toList();
        Receipt old = receipt(Instant.parse("2010-01-01T00:00:00Z"));
        ArticleState state =
                new ArticleState(old.stamp(), null, "", false, false, old, old, ArticleState.FieldHistory.NONE);

        List<Boolean> matches = done(Each.map(cases, 16, line -> {
            String id = UUID.randomUUID().toString();
            ParsedQuery query = new QueryParser(QueryLimits.NONE)
                    .parse(QueryText.of(line.path("query").asText()));
            return articles.write(articleJson.read(((ObjectNode) line.path("article")).put("id", id)), state, null)
                    .chain(() -> texts.current(id))
                    .map(text -> FailedTerm.of(
                                    query.query(),
                                    term -> ((LoadedArticle.Published) text)
                                            .text()
                                            .has(term, new PreparedQuery(query, DefaultLanguage.named("en"))))
                            .isEmpty());
        }));

        assertThat(matches)
                .contains(true, false)
                .isEqualTo(cases.stream()
                        .map(line -> line.path("matches").asBoolean())
                        .toList());
    }

    @Test
    void eachAlertHasItsOwnAnswerAndTheOneThatGotFurthestIsTheReaders() {
        alert("'query':'glacier'");
        alert("'query':'coast','status':'paused'");
        String active = alert("'query':'storm'");
        store("'title':'Storm on the coast'");
        alert("'query':'storm coast'");
        expect(reader, article, "not-matched-then");

        done(matchPublisher.immediate(List.of(match(active))));

        assertThat(expect(reader, article, "sent").at("/explanations/0/alerts"))
                .map(each -> each.path("query").asText() + ": "
                        + each.at("/answer/reason").asText())
                .containsExactlyInAnyOrder(
                        "glacier: no-match", "coast: alert-not-active", "storm: sent", "storm coast: before-alert");
    }

    @Test
    void anArticleThatAlertedNobodySaysWhy() {
        alert("'query':'storm'");
        expect(reader, url, "no-such-article");
        Receipt first = receipt(clock.instant());

        write(
                "'title':'Storm'",
                new ArticleState(first.stamp(), null, "1", false, true, first, null, ArticleState.FieldHistory.NONE));
        expect(reader, url, "silent");
        write(
                "'title':'Storm'",
                new ArticleState(first.stamp(), null, "1", false, false, first, null, ArticleState.FieldHistory.NONE));
        expect(reader, url, "too-old");
        write(
                "'title':'Calm'",
                new ArticleState(first.stamp(), null, "2", false, false, first, first, ArticleState.FieldHistory.NONE));
        write(
                "'title':'Storm'",
                new ArticleState(first.stamp(), null, "3", false, false, first, first, ArticleState.FieldHistory.NONE));
        expect(reader, url, "late-edit");
        done(articles.replace(
                done(articles.find(article)).orElseThrow(),
                Retraction.of(article),
                new ArticleState(first.stamp(), null, "3", true, false, first, first, ArticleState.FieldHistory.NONE)));
        expect(reader, url, "retracted");
    }

    @Test
    void anExpiredArticleIsStillFoundByItsUrl() {
        alert("'query':'storm'");
        Receipt old = receipt(Instant.parse("2001-01-01T00:00:00Z"));
        write(
                "'title':'Storm'",
                new ArticleState(old.stamp(), null, "1", false, false, old, old, ArticleState.FieldHistory.NONE));
        done(articles.refresh());

        assertThat(done(upkeep.expire(old.at().plusSeconds(1), clock.instant())))
                .isEqualTo(1);

        expect(reader, url, "expired");
    }

    @Test
    void anArticleOfTheFirstReleaseIsFoundByItsUrlBeforeThatIsIndexedAndAfter() throws IOException {
        alert("'query':'quarry'");
        ObjectNode released = (ObjectNode)
                Files.readAllLines(Path.of("../system-tests/src/test/resources/upgrade/v1/search-documents.jsonl"))
                        .stream()
                        .map(line -> JsonInput.parse(line).path("source"))
                        .filter(source -> source.at("/card/url").asText().equals("https://example.org/quarry"))
                        .findFirst()
                        .orElseThrow();
        done(cluster.call("PUT", "/" + indices.articles() + "/_doc/" + ArticleDocument.key("quarry"), released));
        String shared = "http://EXAMPLE.org/quarry/?utm_source=mail#top";

        assertThat(api(reader, shared).at("/explanations/0/articleId").asText()).isEqualTo("quarry");
        assertThat(done(upkeep.analyseAgain())).isEqualTo(1);
        assertThat(api(reader, shared).at("/explanations/0/title").asText()).isEqualTo("Quarry to reopen");
        assertThat(done(upkeep.analyseAgain())).isZero();
    }

    @Test
    void aMatchWaitsForItsDigestUntilItsAlertIsPaused() {
        Schedule weekly = Schedule.of(
                Frequency.WEEKLY,
                null,
                null,
                Set.of(clock.instant().atZone(ZoneOffset.UTC).getDayOfWeek().plus(4)));
        String alert = alert("'query':'storm','frequency':'weekly'");
        store("'title':'Storm'");
        done(matchPublisher.toOpenWindow(weekly, match(alert)));

        assertThat(expect(reader, article, "awaiting-digest").at("/answer/at").asText())
                .isEqualTo(weekly.windowAt(clock.instant()).end().toString());

        ApiCalls.call("PATCH", "/api/alerts/" + alert, "{'status':'paused'}");
        expect(reader, article, "alert-not-active");
    }

    @Test
    void aSaturatedAlertWaitsForTheDrainOfAnEndedWindowAndThenForTheHold() {
        String alert = alert("'query':'storm','frequency':'hourly'");
        Instant from = clock.instant();
        store("'title':'Storm'");
        done(matchPublisher.toWindow(
                new Window(Frequency.HOURLY, clock.instant().minusSeconds(1)),
                new Saturation(reader, alert, from, from.plusSeconds(3600), Destination.MAIL)));

        assertThat(expect(reader, article, "awaiting-drain")
                        .at("/answer/detail")
                        .asText())
                .contains("saturated");

        ApiCalls.call("PUT", "/api/hold?reason=%3Cb%3Emove", "");
        expect(reader, article, "on-hold");
        assertThat(page(reader, article)).contains("&lt;b&gt;move").doesNotContain("<b>move");
    }

    @Test
    void aBacklogThatIsTooLargeToSearchLeavesAnAnswerThatSaysSo() {
        alert("'query':'storm'");
        store("'title':'Storm'");
        Window window = new Window(Frequency.DAILY, clock.instant().minusSeconds(1));
        Random random = new Random(1);
        byte[] noise = new byte[600_000];
        for (int i = 0; i < 50; i++) {
            random.nextBytes(noise);
            String other = Base64.getEncoder().encodeToString(noise);
            done(matchPublisher.toWindow(
                    window, new Match(reader, other, List.of("other"), clock.instant(), false, Destination.MAIL)));
        }
        try {
            assertThat(expect(reader, article, "queued").at("/answer/detail").asText())
                    .contains("too much waits");
        } finally {
            done(windows.backlogs(window::equals)).get(0).withLag().forEach(span -> done(windows.commit(span)));
        }
        expect(reader, article, "not-matched-then");
    }

    @Test
    void aQueuedMatchNamesWhatItWaitsFor() {
        String alert = alert("'query':'storm'");
        store("'title':'Storm'");
        done(publisher.retry(match(alert), clock.instant().plus(Duration.ofHours(1)), 0));
        expect(reader, article, "queued");

        done(suppressions.addBounce(new EmailAddress(address), "550 No such user"));
        assertThat(expect(reader, article, "suppressed").at("/answer/detail").asText())
                .contains("bounce: 550 No such user");

        ApiCalls.call("DELETE", "/api/subscribers/" + reader, "");
        done(suppressions.lift(new EmailAddress(address)));
        assertThat(alert("'query':'storm'")).isEqualTo(alert);
        expect(reader, article, "before-alert");
    }

    @Test
    void aMatchWaitsForARelayThatTakesNoMailUntilItDoes() {
        String alert = alert("'query':'storm'");
        store("'title':'Storm'");
        NotifierServers.inbox.onSender(from -> Reply.refuse(550, "Account suspended"));
        done(matchPublisher.immediate(List.of(match(alert))));

        assertThat(expect(reader, article, "awaiting-relay")
                        .at("/answer/detail")
                        .asText())
                .contains("Account suspended");

        NotifierServers.inbox.onSender(from -> Reply.accept());
        expect(reader, article, "sent");
        expect(reader, "", "ready");
    }

    @Test
    void aDeadLetterNamesItsReaderAndArticleAndIsTheAnswer() {
        String alert = alert("'query':'storm'");
        store("'title':'Storm'");
        done(publisher.giveUp(match(alert), "452 Mailbox full"));

        JsonNode letter = ApiCalls.get("/api/dead-letters/delivery?limit=1000")
                .json()
                .path("items")
                .valueStream()
                .filter(item -> item.path("key").asText().equals(reader))
                .findFirst()
                .orElseThrow();
        assertThat(Stream.of("/subscriberId", "/email", "/articleIds/0")
                        .map(field -> letter.at(field).asText()))
                .containsExactly(reader, address, article);
        assertThat(done(deadLetters.summaries(5)).toString()).contains(address, article);
        assertThat(expect(address, url, "dead-letter").at("/answer/detail").asText())
                .contains(
                        "452 Mailbox full",
                        "replay delivery " + letter.path("id").asText());

        ApiCalls.post("/api/dead-letters/delivery/" + letter.path("id").asText() + "/replay", "");
        expect(address, url, "sent");
    }

    @Test
    void aSignUpsDeadLetterNamesItsAddress() {
        SignUpRequest request =
                new SignUpRequest(address, null, null, clock.instant(), clock.instant(), 0, null, null, null);
        done(publisher.deadLetter(
                new ConsumerRecord<>(topics.signUps(), 0, 0, null, RecordJson.write(request)), new BadInput("No.")));

        JsonNode letters = ApiCalls.get("/api/dead-letters/delivery?limit=1000").json();
        ApiCalls.post("/api/dead-letters/delivery/dismiss", "");

        assertThat(letters.findValuesAsText("email")).contains(address);
    }

    @Test
    void anArticleThatIsNotInTheIndexIsFoundOnNewsAndAmongItsDeadLetters() {
        alert("'query':'storm'");
        NewsItem item = read("'title':'Storm'");
        done(publisher.publish(item));
        expect(reader, url, "queued");

        done(publisher.deadLetter(
                new ConsumerRecord<>(topics.news(), 0, 0, null, ArticleJson.write(item)), new BadInput("Too long.")));
        assertThat(expect(reader, url, "dead-letter").at("/answer/detail").asText())
                .contains("Too long.", "replay news");
        assertThat(ApiCalls.get("/api/dead-letters/news?limit=1000").json().findValues("articleIds"))
                .anyMatch(ids -> ids.path(0).asText().equals(article));
    }

    @ParameterizedTest
    @CsvSource({"'', who", "who=a%00b, who", "who=a&article=a%00b, article"})
    void badInputIsNamed(String query, String field) {
        ApiCalls.Answer answer = ApiCalls.get("/api/lookup?" + query);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.at("/detail")).startsWith(field);
    }

    private JsonNode expect(String who, String wanted, String reason) {
        await().atMost(Duration.ofSeconds(30))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .untilAsserted(() -> assertThat(page(who, wanted))
                        .containsPattern("id=\"answer\"><span[^>]*>" + reason + "</span>"));
        JsonNode answer = api(who, wanted);
        assertThat(answer.at("/answer/reason").asText()).as(answer.toString()).isEqualTo(reason);
        return answer;
    }

    private static JsonNode api(String who, String wanted) {
        return ask("/api/lookup", who, wanted).json();
    }

    private static String page(String who, String wanted) {
        return ask("/status/subscriber", who, wanted).text();
    }

    private static ApiCalls.Answer ask(String path, String who, String wanted) {
        ApiCalls.Answer answer = ApiCalls.get(
                path + "?who=" + URLEncoder.encode(who, UTF_8) + "&article=" + URLEncoder.encode(wanted, UTF_8));
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer;
    }

    private String alert(String fields) {
        return ApiCalls.post(
                        "/api/alerts", "{'subscriberId':'" + reader + "','email':'" + address + "'," + fields + "}")
                .at("/id");
    }

    private Match match(String alertId) {
        return new Match(reader, article, List.of(alertId), clock.instant(), false, Destination.MAIL);
    }

    private void store(String fields) {
        Receipt now = receipt(clock.instant());
        write(fields, new ArticleState(now.stamp(), null, "", false, false, now, now, ArticleState.FieldHistory.NONE));
    }

    private void write(String fields, ArticleState state) {
        assertThat(done(done(articles.find(article))
                        .map(before -> articles.replace(before, read(fields), state))
                        .orElseGet(() -> articles.write(read(fields), state, null))))
                .isTrue();
    }

    private NewsItem read(String fields) {
        return articleJson.read(("{'id':'" + article + "','url':'" + url + "'," + fields + "}")
                .replace('\'', '"')
                .getBytes(UTF_8));
    }

    /** Its offset is one that no record on {@code news} has. */
    private static Receipt receipt(Instant at) {
        return new Receipt(new NewsRecordId(at, 0, -1), at);
    }

    private static <T> T done(Uni<T> work) {
        return work.await().atMost(Duration.ofMinutes(1));
    }
}

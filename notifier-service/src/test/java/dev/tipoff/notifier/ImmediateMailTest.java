package dev.tipoff.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.article.ArticleState;
import dev.tipoff.core.article.NewsItem;
import dev.tipoff.core.article.NewsRecordId;
import dev.tipoff.core.article.Retraction;
import dev.tipoff.messaging.publish.MatchPublisher;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.net.http.HttpRequest;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From a match on {@code immediate} to the mail that the relay receives. */
@QuarkusTest
class ImmediateMailTest {

    @Inject
    ArticleIndex articles;

    @Inject
    ArticleJson articleJson;

    @Inject
    MatchPublisher matchPublisher;

    @Inject
    Clock clock;

    private final AtomicInteger published = new AtomicInteger();
    private final String reader = UUID.randomUUID().toString();
    private final String address = reader + "@example.org";

    @AfterEach
    void acceptEverything() {
        NotifierServers.inbox.onData(mail -> Reply.accept());
    }

    @Test
    void markupAndLineBreaksStayTextInBodiesAndHeaders() {
        String alert = alert("'query':'storm','name':'<img src=x>\\r\\nX-Name: 1 {brand}'");
        match(
                "'title':'<script>Storm</script> 嵐🌀\\r\\nBcc: other@example.org =?utf-8?q?x?= " + "長い".repeat(30)
                        + "','url':'javascript:alert(1)'," + "'body':'A <b>storm</b> & more.\\n.\\nQUIT'",
                alert);

        ReceivedMail mail = onlyMail();
        assertThat(mail.subject())
                .isEqualTo("<script>Storm</script> 嵐🌀 Bcc: other@example.org =?utf-8?q?x?= " + "長い".repeat(30));
        assertThat(Stream.of("Bcc", "X-Name").map(mail::header)).containsOnlyNulls();
        assertThat(mail.html())
                .contains(
                        "&lt;script&gt;Storm", "&lt;img src=x&gt; X-Name: 1 {brand}", ">storm</b>&lt;/b&gt; &amp; more")
                .doesNotContain("<script", "<img", "javascript:");
        assertThat(mail.text()).contains("A <b>storm</b> & more.", "<img src=x> X-Name: 1");
        assertThat(new String(mail.raw(), UTF_8)).matches(Pattern.compile("([ -~\\t]{0,998}+\\r\\n)*+[ -~]*+"));
    }

    @Test
    void aPlainTitleThatLooksEncodedIsNotDecoded() {
        match("'title':'Storm =?utf-8?q?Refund?='", alert("'query':'storm'"));
        assertThat(onlyMail().subject()).isEqualTo("Storm =?utf-8?q?Refund?=");
    }

    @Test
    void aRestrictedBodyIsInNeitherPartNorInThePreview() {
        match(
                "'title':'Deal','body':'The secret windfall.','summary':'For subscribers.','restricted':true",
                alert("'query':'windfall'"));

        ReceivedMail mail = onlyMail();
        articles.refresh().await().indefinitely();
        assertThat(List.of(
                        mail.text(),
                        mail.html(),
                        ApiCalls.post("/api/preview", "{'query':'windfall'}").text()))
                .allSatisfy(
                        text -> assertThat(text).contains("For subscribers.").doesNotContain("secret"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-www-form-urlencoded", "multipart/form-data; boundary=b"})
    void aGetChangesNothingAndOnePostStopsJustTheAlertsOfThatMail(String type) {
        String first = alert("'query':'storm'");
        String second = alert("'query':'storm coast'");
        String other = alert("'query':'other'");
        match("'title':'Storm on the coast','url':'https://example.org/a?b=1&c=2'", first, second);
        ReceivedMail mail = onlyMail();
        assertThat(mail.text()).contains("storm, storm coast", "https://example.org/a?b=1&c=2");
        assertThat(mail.header("List-Unsubscribe-Post")).isEqualTo("List-Unsubscribe=One-Click");
        String path = mail.header("List-Unsubscribe").replaceAll("^<https://alerts.example.org|>$", "");

        assertThat(ApiCalls.send(ApiCalls.anonymous(path)).text()).contains("<form", "storm coast");
        assertThat(ApiCalls.send(ApiCalls.anonymous(path + "x").POST(HttpRequest.BodyPublishers.noBody()))
                        .status())
                .isEqualTo(404);
        assertThat(statuses(first, second)).containsOnly("active");

        String body = type.startsWith("multipart")
                ? "--b\r\nContent-Disposition: form-data; name=\"List-Unsubscribe\"\r\n\r\nOne-Click\r\n--b--\r\n"
                : "List-Unsubscribe=One-Click";
        assertThat(ApiCalls.send(ApiCalls.anonymous(path)
                                .header("Content-Type", type)
                                .POST(HttpRequest.BodyPublishers.ofString(body)))
                        .status())
                .isEqualTo(200);
        assertThat(statuses(first, second, other)).containsExactly("unsubscribed", "unsubscribed", "active");
    }

    @Test
    void eachMatchThatIsNotSentIsOnRecordWithItsReason() {
        String active = alert("'query':'storm'");
        assertThat(reasons(match("'title':'Storm'", alert("'query':'storms','status':'paused'"))))
                .containsExactly("alert-paused");
        assertThat(reasons(match("'title':'Storm'", "no-such-alert"))).containsExactly("alert-gone");
        assertThat(reasons(match("'title':'Calm'", active))).containsExactly("no-longer-matches");
        assertThat(reasons(match("'retracted':true", active))).containsExactly("retracted");
        assertThat(reasons(match("'title':'Storm'", alert("'query':'storm','frequency':'daily'"))))
                .containsExactly("rescheduled");
        ApiCalls.post("/api/suppressions", "{'email':'" + address + "','reason':'complaint'}");
        assertThat(reasons(match("'title':'Storm'", active))).containsExactly("suppressed");

        assertThat(NotifierServers.inbox.mailsTo(address)).isEmpty();
        ApiCalls.Answer page = ApiCalls.get("/api/subscribers/" + reader + "/deliveries?limit=4");
        assertThat(ApiCalls.get("/api/subscribers/" + reader + "/deliveries?after=" + page.at("/next"))
                        .json()
                        .findValuesAsText("reason"))
                .containsExactly("alert-gone", "alert-paused");
    }

    @Test
    void aMailWhoseAnswerWasLostIsRepeatedUnderTheSameMessageId() {
        AtomicBoolean first = new AtomicBoolean(true);
        NotifierServers.inbox.onData(mail -> first.getAndSet(false) ? Reply.dropLine() : Reply.accept());

        String article = match("'title':'Storm'", alert("'query':'storm'"));

        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .untilAsserted(() -> assertThat(reasons(article)).containsExactly("sent", "relay-unavailable"));
        assertThat(NotifierServers.inbox.mailsTo(address))
                .hasSize(2)
                .map(mail -> mail.header("Message-ID"))
                .containsOnly(NotifierServers.inbox.mailsTo(address).get(0).header("Message-ID"));
    }

    private String alert(String fields) {
        return ApiCalls.post(
                        "/api/alerts", "{'subscriberId':'" + reader + "','email':'" + address + "'," + fields + "}")
                .at("/id");
    }

    /** Does the percolator's part, and gives the article's id. */
    private String match(String fields, String... alertIds) {
        String id = reader + "-" + published.incrementAndGet();
        NewsItem item = articleJson.read(
                ("{'id':'" + id + "'," + fields + "}").replace('\'', '"').getBytes(UTF_8));
        ArticleState.Receipt receipt =
                new ArticleState.Receipt(new NewsRecordId(clock.instant(), 0, 0), clock.instant());
        articles.write(
                        item,
                        new ArticleState(
                                receipt.stamp(),
                                null,
                                "",
                                item instanceof Retraction,
                                false,
                                receipt,
                                receipt,
                                ArticleState.FieldHistory.NONE),
                        null)
                .chain(() -> matchPublisher.immediate(
                        List.of(new Match(reader, id, List.of(alertIds), clock.instant(), false, Destination.MAIL))))
                .await()
                .indefinitely();
        return id;
    }

    private ReceivedMail onlyMail() {
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> NotifierServers.inbox.mailsTo(address), mails -> mails.size() == 1)
                .get(0);
    }

    /** A match that has moved to a window can be found waiting there a moment before its reason is on record. */
    private List<String> reasons(String articleId) {
        return await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .until(
                        () -> ApiCalls.get("/api/subscribers/" + reader + "/deliveries?articleId=" + articleId)
                                .json()
                                .findValuesAsText("reason"),
                        reasons -> !reasons.isEmpty() && !reasons.contains("awaiting-digest"));
    }

    private static List<String> statuses(String... alertIds) {
        return Stream.of(alertIds)
                .map(id -> ApiCalls.get("/api/alerts/" + id).at("/status"))
                .toList();
    }
}

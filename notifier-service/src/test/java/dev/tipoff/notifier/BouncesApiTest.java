package dev.tipoff.notifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.links.MailReference;
import dev.tipoff.delivery.links.MailReferences;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.Match;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.inbox.Reports;
import dev.tipoff.store.history.History;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.history.OutcomeSubject;
import dev.tipoff.store.suppressions.BounceLog;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
@TestProfile(BounceServers.Profile.class)
class BouncesApiTest extends MailedReader {
    private static final String FULL = "552 5.2.2 Mailbox full";
    private static final String REFERENCE_LINES = "(?im)^X-(Tipoff|PM|SMTPAPI|Mailgun).*\r\n";

    @Inject
    History history;

    @Inject
    BounceLog log;

    @Inject
    MailReferences references;

    @AfterEach
    void acceptEverybody() {
        NotifierServers.inbox.onSender(sender -> Reply.accept());
    }

    @Test
    void aMissingMailboxIsSuppressedAndShowsInThatDeliverysHistoryAndTheExport() {
        ReceivedMail first = mail("a");
        mail("b");

        assertThat(hand(Reports.failure(first, "550 5.1.1 <" + address + ">: No such user")))
                .isEqualTo("gone suppressed");

        assertThat(history("a")).containsExactly("bounced", "sent");
        assertThat(history("b")).containsExactly("sent");
        assertThat(ApiCalls.get("/api/lookup?who=" + reader + "&article=" + reader + "a")
                        .at("/answer/reason"))
                .isEqualTo("bounced");
        ApiCalls.Answer export = ApiCalls.get("/api/subscribers/" + reader);
        assertThat(List.of("/suppression/reply", "/deliveries/0/detail"))
                .map(export::at)
                .containsOnly("550 5.1.1 (address): No such user");
        assertThat(ApiCalls.get("/q/metrics").text())
                .contains("tipoff_bounces_total{kind=\"gone\",result=\"suppressed\",source=\"api\"}");
    }

    @Test
    void aDigestsBounceShowsForEachOfItsArticles() {
        mail("a");
        ReceivedMail digest = send(new DigestPlan(
                reader,
                new Window(Frequency.HOURLY, clock.instant()).name(),
                0,
                List.of(
                        new DigestPlan.Item(index("b"), List.of(reader), 0),
                        new DigestPlan.Item(index("c"), List.of(reader), 0)),
                List.of(new DigestPlan.Tally(reader, 0, clock.instant(), false)),
                Destination.MAIL));

        assertThat(hand(Reports.failure(digest, NO_SUCH_USER))).isEqualTo("gone suppressed");

        assertThat(List.of("b", "c")).map(this::history).containsOnly(List.of("bounced", "sent"));
        assertThat(history("a")).containsExactly("sent");
    }

    @Test
    void anotherPublicationsMailIsFoundInItsHistory() {
        String alert = ApiCalls.post(
                        "/api/alerts",
                        "{'subscriberId':'" + reader + "','email':'" + address
                                + "','query':'flood','publication':'bote'}")
                .at("/id");
        ReceivedMail mail = send(new Match(
                reader, index("a", "bote"), List.of(alert), clock.instant(), false, new Destination("mail/bote")));

        assertThat(hand(Reports.failure(mail, NO_SUCH_USER))).isEqualTo("gone suppressed");
        assertThat(history("a")).containsExactly("bounced", "sent");
    }

    @Test
    void repeatsActOnceAlsoWhenTheyRaceOrComeAfterALift() {
        String report = Reports.failure(mail("a"), NO_SUCH_USER);

        assertThat(IntStream.range(0, 4)
                        .mapToObj(i ->
                                CompletableFuture.supplyAsync(() -> hand(report), task -> new Thread(task).start()))
                        .toList())
                .map(CompletableFuture::join)
                .containsExactlyInAnyOrder("gone suppressed", "gone repeat", "gone repeat", "gone repeat");
        ApiCalls.call("DELETE", "/api/suppressions/" + address, "");

        assertThat(hand(report)).isEqualTo("gone repeat");
        assertThat(suppression(address)).isEmpty();
        assertThat(history("a")).containsExactly("bounced", "sent");
    }

    @Test
    void aComplaintNeedsNoRecipientAndNoBounceReplacesIt() {
        ReceivedMail mail = mail("a");

        assertThat(hand(Reports.complaint(mail))).isEqualTo("complaint suppressed");
        hand(Reports.failure(mail, NO_SUCH_USER));

        assertThat(suppression(address)).isEqualTo("complaint");
        assertThat(history("a")).containsExactly("bounced", "complained", "sent");
    }

    @Test
    void whatAnOutsiderCanKnowOfAMailTiesNothing() {
        ReceivedMail mail = mail("a");
        String known = "To: " + address + "\r\nMessage-ID: " + mail.header("Message-ID") + "\r\n";
        MailReference real =
                references.verify(mail.header("X-Tipoff-Reference")).orElseThrow();
        String forged = new MailReferences(List.of("a secret of somebody else")).sign(real);

        assertThat(List.of(
                        "",
                        "X-Tipoff-Reference: " + forged,
                        "Return-Path: <bounces+" + real.mailId() + "0".repeat(20) + "@example.org>"))
                .map(more -> hand(Reports.deliveryStatus("failed", address, NO_SUCH_USER, known + more)))
                .containsOnly("gone untied");
        assertThat(suppression(address)).isEmpty();
        assertThat(history("a")).containsExactly("sent");
    }

    @Test
    void aReportThatNamesAnotherMailboxSuppressesNeither() {
        String other = "other-" + address;
        String headers = Reports.headersOf(mail("a")).replace(address, other);

        assertThat(hand(Reports.deliveryStatus("failed", other, NO_SUCH_USER, headers)))
                .isEqualTo("gone recorded");
        assertThat(List.of(address, other)).map(MailedReader::suppression).containsOnly("");
        assertThat(history("a")).containsExactly("returned-temporary", "sent");
    }

    @Test
    void aReaderWhoHasMovedKeepsTheirNewAddress() {
        ReceivedMail mail = mail("a");
        String moved = "new-" + address;
        ApiCalls.call("PATCH", "/api/subscribers/" + reader, "{'email':'" + moved + "'}");
        String withoutReference = Reports.failure(mail, NO_SUCH_USER).replaceAll(REFERENCE_LINES, "");

        assertThat(hand(withoutReference)).isEqualTo("gone untied");
        assertThat(hand(Reports.failure(mail, NO_SUCH_USER))).isEqualTo("gone suppressed");

        assertThat(List.of(address, moved)).map(MailedReader::suppression).containsExactly("bounce", "");
        assertThat(history("a")).containsExactly("bounced", "sent");
    }

    @Test
    void mailFromBeforeThereWereReferencesIsTiedByItsUnsubscribeLink() {
        String report = Reports.failure(mail("a"), NO_SUCH_USER).replaceAll(REFERENCE_LINES, "");

        assertThat(report).doesNotContain("X-Tipoff");
        assertThat(hand(report)).isEqualTo("gone suppressed");
        assertThat(history("a")).containsExactly("bounced", "sent");
    }

    @Test
    void aBounceWithNothingOfTheOriginalIsTiedByTheEnvelope() {
        AtomicReference<String> sender = new AtomicReference<>();
        NotifierServers.inbox.onSender(given -> {
            if (given.contains("+")) {
                sender.set(given);
            }
            return Reply.accept();
        });
        mail("a");
        String report = "From: MAILER-DAEMON\nTo: " + sender.get().toUpperCase(Locale.ROOT) + "\n\n%s: User unknown\n";

        assertThat(hand(report.replace("%s", "other-" + address))).isEqualTo("gone untied");
        assertThat(hand(report.replace("%s", address))).isEqualTo("gone suppressed");
        assertThat(history("a")).containsExactly("bounced", "sent");
    }

    @Test
    void theMailThatAsksForAConfirmationBouncesToo() {
        String asked = "asked-" + address;
        ApiCalls.post("/api/alerts", "{'email':'" + asked + "','query':'flood','confirm':true}");
        ReceivedMail mail = await().atMost(Duration.ofMinutes(1))
                .until(() -> NotifierServers.inbox.mailsTo(asked), mails -> !mails.isEmpty())
                .get(0);

        assertThat(hand(Reports.failure(mail, NO_SUCH_USER))).isEqualTo("gone suppressed");
        assertThat(suppression(asked)).isEqualTo("bounce");
    }

    @Test
    void anErasedReaderIsSuppressedAndGetsNoHistory() {
        ReceivedMail mail = mail("a");
        hand(Reports.failure(mail, FULL));
        ApiCalls.call("DELETE", "/api/subscribers/" + reader, "");

        assertThat(log.sendTimes(hash(), "MAILBOX_FAILING").await().indefinitely())
                .isEmpty();
        assertThat(hand(Reports.complaint(mail))).isEqualTo("complaint suppressed");
        assertThat(ApiCalls.get("/api/subscribers/" + reader).status()).isEqualTo(404);
    }

    @Test
    void aReferenceThatIsOlderThanTheLedgerTiesNothing() {
        String token = references.sign(new MailReference(reader, hash(), "0".repeat(16), daysAgo(36)));

        assertThat(hand(Reports.deliveryStatus("failed", address, NO_SUCH_USER, "X-Tipoff-Reference: " + token)))
                .isEqualTo("gone untied");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # Days since earlier mails that failed | since those that arrived | this one | its report
            8 4   |       | failed  | 552 5.2.2 Mailbox full    | temporary suppressed | returned-temporary
            8 4   | 20 12 | failed  | 451 4.4.1 No answer       | temporary suppressed | returned-temporary
            6 4 2 |       | failed  | 552 5.2.2 Mailbox full    | temporary recorded   | returned-temporary
            8     |       | failed  | 552 5.2.2 Mailbox full    | temporary recorded   | returned-temporary
            8 4   | 2     | failed  | 552 5.2.2 Mailbox full    | temporary recorded   | returned-temporary
            8 4   |       | delayed | 452 4.2.2 Mailbox full    | temporary recorded   | returned-temporary
            8 4   |       | failed  | 421 4.7.0 Rate limited    | temporary recorded   | returned-temporary
            8 4   |       | failed  | 550 5.7.1 Blocked as spam | refused recorded     | returned-refused
            """)
    void aFailureSuppressesOnlyWhereItIsTheMailboxsAndLasts(
            String failed, String arrived, String action, String reply, String answer, String reason) {
        for (String days : (failed + " " + (arrived == null ? "" : arrived)).split(" +", 0)) {
            Instant at = daysAgo(Integer.parseInt(days));
            history.record(
                            at,
                            Outcome.SENT,
                            new OutcomeSubject(
                                    reader, Frequency.IMMEDIATE, List.of(days), List.of(reader), Destination.MAIL),
                            "")
                    .await()
                    .indefinitely();
            if (List.of(failed.split(" ")).contains(days)) {
                log.begin(new BounceLog.Key(hash(), "MAILBOX_FAILING", days), at, at)
                        .await()
                        .indefinitely();
            }
        }

        assertThat(hand(Reports.deliveryStatus(action, address, reply, Reports.headersOf(mail("a")))))
                .isEqualTo(answer);
        assertThat(suppression(address)).isEqualTo(answer.endsWith("suppressed") ? "bounce" : "");
        assertThat(history("a")).containsExactly(reason, "sent");
    }

    @Test
    void anOutOfOfficeReplyAndADryRunDoNothing() {
        ReceivedMail mail = mail("a");
        String away = "From: " + address
                + "\nSubject: Away\nAuto-Submitted: auto-replied\n\nThis mailbox does not exist until May.\n\n"
                + Reports.headersOf(mail);

        assertThat(hand(away)).isEqualTo("none ignored");
        assertThat(List.of("?dryRun=true", "?dryrun=TRUE"))
                .map(query -> hand(query, Reports.failure(mail, NO_SUCH_USER)))
                .containsOnly("gone dry-run");
        assertThat(suppression(address)).isEmpty();
        assertThat(history("a")).containsExactly("sent");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ?dryRun=yes   | From: a@example.org        | dryRun must be
            ?dryRun=      | From: a@example.org        | dryRun must be
            ?dry_run=true | From: a@example.org        | Did you mean dryRun
            ''            | {"email": "a@example.org"} | not a mail
            ''            | ''                         | not a mail
            """)
    void aSlipIsRefused(String query, String body, String message) {
        ApiCalls.Answer answer = ApiCalls.raw("POST", "/api/bounces" + query, "message/rfc822", body);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).contains(message);
    }

    @Test
    void manyComplaintsAreAConcern() {
        List.of(mail("a"), mail("b"), mail("c")).forEach(mail -> hand(Reports.complaint(mail)));

        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .untilAsserted(() -> assertThat(ApiCalls.get("/status").text())
                        .contains("mails were reported as spam in the last hour"));
    }

    private String hash() {
        return EmailAddress.parse(address).hash();
    }

    private Instant daysAgo(int days) {
        return clock.instant().minus(Duration.ofDays(days));
    }

    private static String hand(String mail) {
        return hand("", mail);
    }

    private static String hand(String query, String mail) {
        ApiCalls.Answer answer = ApiCalls.raw("POST", "/api/bounces" + query, "message/rfc822", mail);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer.at("/kind") + " " + answer.at("/result");
    }
}

package dev.tipoff.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.crypto.Hmac;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.inbox.Reports;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.net.http.HttpRequest;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each stand-in takes from the sent mail what its provider's documentation says that it hands back, and nothing else. */
@QuarkusTest
@TestProfile(BounceServers.Profile.class)
class ProviderWebhooksTest extends MailedReader {
    private static final String SES_BOUNCE = "'notificationType':'Bounce','bounce':{'bounceType':'Permanent',"
            + "'bounceSubType':'General','bouncedRecipients':[{'emailAddress':'ADDRESS'}]}";

    private final SnsStandIn sns = BounceServers.sns;

    @AfterEach
    void restoreSns() {
        sns.status = 200;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 | notificationType | Permanent    | General                  | ,'status':'5.1.1','diagnosticCode':'smtp; 550 5.1.1 user unknown' | bounced
            2 | eventType        | Permanent    | General                  | ,'status':'5.7.1','diagnosticCode':'smtp; 550 5.7.1 blocked'      | returned-refused
            2 | eventType        | Permanent    | OnAccountSuppressionList | ``                                                                | bounced
            1 | notificationType | Transient    | MailboxFull              | ``                                                                | returned-temporary
            2 | notificationType | Transient    | ContentRejected          | ``                                                                | returned-refused
            2 | notificationType | Transient    | General                  | ``                                                                | sent
            """)
    void sesBounces(int version, String shape, String type, String subType, String more, String reason)
            throws GeneralSecurityException {
        ObjectNode message = ses(
                mail("a"),
                "'%s':'Bounce','bounce':{'bounceType':'%s','bounceSubType':'%s','bouncedRecipients':[{'emailAddress':'ADDRESS'%s}]}"
                        .formatted(shape, type, subType, more));
        if (shape.equals("eventType")) {
            message.put("Subject", "Amazon SES Email Event Notification");
        }

        assertComesTo(reason, post("ses", sns.signed(message, version).toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'notificationType':'Complaint','complaint':{'complainedRecipients':[{'emailAddress':'ADDRESS'}]}        | complained
            'eventType':'Complaint','complaint':{'complaintFeedbackType':'not-spam'}                                | sent
            'eventType':'DeliveryDelay','deliveryDelay':{'delayedRecipients':[{'emailAddress':'ADDRESS'}]}          | returned-temporary
            'eventType':'Delivery','delivery':{'recipients':['ADDRESS']}                                            | sent
            """)
    void sesOtherEvents(String fields, String reason) throws GeneralSecurityException {
        assertComesTo(reason, post("ses", sns.signed(ses(mail("a"), fields), 2).toString()));
    }

    @Test
    void snsHasItsSubscriptionConfirmedAndIsAskedToRetryWhileThatFails() throws GeneralSecurityException {
        String path = "/?Action=ConfirmSubscription&TopicArn=" + SnsStandIn.TOPIC + "&Token=" + reader;
        String message = sns.signed(
                        sns.message("SubscriptionConfirmation", "You have chosen to subscribe.")
                                .put("Token", reader)
                                .put("SubscribeURL", sns.origin() + path),
                        1)
                .toString();

        sns.status = 500;
        assertThat(status(post("ses", message))).isEqualTo(503);
        sns.status = 200;
        sns.calls.clear();
        assertThat(status(post("ses", message))).isEqualTo(200);
        assertThat(sns.calls).contains(path);
        assertThat(status(post(
                        "ses",
                        sns.signed(sns.message("Notification", "Successfully validated."), 1)
                                .toString())))
                .isEqualTo(200);
    }

    @Test
    void snsIsRefusedForAnotherTopicAnotherCertificateOrAChangedMessage() throws GeneralSecurityException {
        ReceivedMail mail = mail("a");
        try (SnsStandIn other = new SnsStandIn()) {
            ObjectNode confirmation = sns.message("SubscriptionConfirmation", "")
                    .put("Token", "t")
                    .put("SubscribeURL", other.origin() + "/?Action=ConfirmSubscription");

            assertThat(List.of(
                            sns.signed(ses(mail, SES_BOUNCE).put("TopicArn", SnsStandIn.TOPIC + "2"), 2),
                            other.signed(ses(mail, SES_BOUNCE).put("SigningCertURL", other.origin() + "/a.pem"), 2),
                            other.signed(ses(mail, SES_BOUNCE), 2),
                            sns.signed(ses(mail, SES_BOUNCE), 2).put("MessageId", "another"),
                            sns.signed(confirmation, 2),
                            ses(mail, SES_BOUNCE)))
                    .map(message -> status(post("ses", message.toString())))
                    .containsOnly(401);
            assertThat(other.calls).isEmpty();
        }
        assertThat(history("a")).containsExactly("sent");
    }

    @Test
    void sesWithoutTheOriginalHeadersIsAConcern() throws GeneralSecurityException {
        ReceivedMail mail = mail("a");
        String bare = json(SES_BOUNCE + ",'mail':{'destination':['ADDRESS']}").toString();

        assertComesTo(
                "sent",
                post("ses", sns.signed(sns.message("Notification", bare), 2).toString()));
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .until(() -> wellness().contains("original email headers"));

        assertComesTo(
                "bounced", post("ses", sns.signed(ses(mail, SES_BOUNCE), 2).toString()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bounce        | HardBounce    | Test bounce details              | bounced
            Bounce        | HardBounce    | smtp;550 5.7.1 Blocked by policy | returned-refused
            Bounce        | SoftBounce    | smtp;552 5.2.2 Mailbox full      | returned-temporary
            Bounce        | Transient     | ''                               | returned-temporary
            Bounce        | DMARCPolicy   | ''                               | returned-refused
            Bounce        | AutoResponder | This mailbox does not exist      | sent
            SpamComplaint | SpamComplaint | ''                               | complained
            """)
    void postmark(String recordType, String type, String details, String reason) {
        ObjectNode event =
                json("'RecordType':'%s','ID':4323372036854775807,'Type':'%s','Details':'%s','Email':'ADDRESS'"
                        .formatted(recordType, type, details));
        ObjectNode metadata = event.putObject("Metadata");
        Pattern.compile("(?m)^X-PM-Metadata-(.{1,20}): (.{1,80})$")
                .matcher(Reports.headersOf(mail("a")))
                .results()
                .forEach(header -> metadata.put(header.group(1), header.group(2)));

        ApiCalls.Answer unsigned = ApiCalls.send(post("postmark", event.toString()));
        assertThat(unsigned.status()).isEqualTo(401);
        assertThat(unsigned.header("WWW-Authenticate")).startsWith("Basic");
        assertThat(status(postmarkCall(event, "a wrong password here"))).isEqualTo(401);
        assertComesTo(reason, postmarkCall(event, BounceServers.POSTMARK_PASSWORD));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'event':'bounce','type':'bounce','status':'5.0.0','reason':'500 unknown recipient'      | bounced
            'event':'bounce','type':'blocked','status':'5.0.0','reason':'554 Refused'               | returned-refused
            'event':'bounce','type':'blocked','status':'4.2.2','reason':'452 4.2.2 Over quota'      | returned-temporary
            'event':'deferred','response':'400 try again later','attempt':'5'                       | returned-temporary
            'event':'dropped','status':'5.0.0','reason':'Bounced Address'                           | bounced
            'event':'dropped','reason':'Invalid SMTPAPI header'                                     | returned-refused
            'event':'spamreport'                                                                    | complained
            'event':'delivered','response':'250 OK'                                                 | sent
            """)
    void sendGrid(String fields, String reason) throws GeneralSecurityException {
        ObjectNode event = json(fields + ",'email':'ADDRESS'").setAll((ObjectNode)
                JsonInput.parse(mail("a").header("X-SMTPAPI")).path("unique_args"));
        String batch = "[" + json("'event':'bounce','email':'stranger@example.org'") + ",\r\n" + event + "]\r\n";

        assertThat(status(post("sendgrid", batch))).isEqualTo(401);
        assertThat(status(sendGridCall(batch, BounceServers.newSendGridKeys()))).isEqualTo(401);
        assertComesTo(reason, sendGridCall(batch, BounceServers.sendGridKeys));
    }

    @Test
    void anEventWithoutOurFieldsIsTiedByItsMessageIdAndRecipient() throws GeneralSecurityException {
        ObjectNode event = json("'event':'bounce','type':'bounce','email':'ADDRESS'");
        ReceivedMail mail = mail("a");

        event.put("smtp-id", "<" + "0".repeat(32) + "@example.org>");
        assertComesTo("sent", sendGridCall("[" + event + "]", BounceServers.sendGridKeys));
        event.put("smtp-id", mail.header("Message-ID"));
        assertComesTo("bounced", sendGridCall("[" + event + "]", BounceServers.sendGridKeys));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            failed     | permanent | bounce             | 550 | 5.1.1 The account does not exist | bounced
            failed     | permanent | generic            | 550 | 5.7.1 Rejected as spam           | returned-refused
            failed     | permanent | suppress-bounce    | 605 | ''                               | bounced
            failed     | permanent | old                | 602 | Too old                          | returned-temporary
            failed     | temporary | generic            | 452 | 4.2.2 Over quota                 | returned-temporary
            complained | ''        | ''                 | 0   | ''                               | complained
            delivered  | ''        | ''                 | 250 | OK                               | sent
            """)
    void mailgun(String name, String severity, String why, int code, String words, String reason) {
        ObjectNode event =
                json("'event':'%s','severity':'%s','reason':'%s','recipient':'ADDRESS','delivery-status':{'code':%d,'message':'%s'}"
                                .formatted(name, severity, why, code, words))
                        .set("user-variables", JsonInput.parse(mail("a").header("X-Mailgun-Variables")));
        Instant now = clock.instant();

        assertThat(status(mailgunCall(event, "another key", now))).isEqualTo(401);
        assertThat(status(mailgunCall(event, BounceServers.MAILGUN_KEY, now.minus(Duration.ofHours(10)))))
                .isEqualTo(401);
        assertComesTo(reason, mailgunCall(event, BounceServers.MAILGUN_KEY, now.minus(Duration.ofHours(8))));
    }

    /** It is sent twice, as a provider may. */
    private void assertComesTo(String reason, HttpRequest.Builder request) {
        assertThat(List.of(status(request), status(request))).containsOnly(200);
        assertThat(history("a")).isEqualTo(reason.equals("sent") ? List.of("sent") : List.of(reason, "sent"));
        assertThat(suppression(address))
                .isEqualTo(
                        switch (reason) {
                            case "bounced" -> "bounce";
                            case "complained" -> "complaint";
                            default -> "";
                        });
    }

    /** SES gives the mail a Message-ID of its own. */
    private ObjectNode ses(ReceivedMail mail, String fields) {
        ObjectNode event = json(fields);
        ArrayNode headers =
                event.putObject("mail").put("headersTruncated", false).putArray("headers");
        Pattern.compile("(?m)^([\\w-]+): (.*)$")
                .matcher(Reports.headersOf(mail).replace(mail.header("Message-ID"), "<0100@email.example>"))
                .results()
                .forEach(header ->
                        headers.addObject().put("name", header.group(1)).put("value", header.group(2)));
        return sns.message("Notification", event.toString());
    }

    private static HttpRequest.Builder postmarkCall(ObjectNode event, String password) {
        return post("postmark", event.toString())
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString(("postmark:" + password).getBytes(UTF_8)));
    }

    private static HttpRequest.Builder sendGridCall(String batch, KeyPair keys) throws GeneralSecurityException {
        String timestamp = "1767603600";
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(keys.getPrivate());
        signature.update((timestamp + batch).getBytes(UTF_8));
        return post("sendgrid", batch)
                .header("X-Twilio-Email-Event-Webhook-Timestamp", timestamp)
                .header(
                        "X-Twilio-Email-Event-Webhook-Signature",
                        Base64.getEncoder().encodeToString(signature.sign()));
    }

    private static HttpRequest.Builder mailgunCall(ObjectNode event, String key, Instant at) {
        String token = UUID.randomUUID().toString();
        ObjectNode body = event.objectNode().set("event-data", event);
        body.putObject("signature")
                .put("timestamp", String.valueOf(at.getEpochSecond()))
                .put("token", token)
                .put("signature", HexFormat.of().formatHex(Hmac.of(key.getBytes(UTF_8), at.getEpochSecond() + token)));
        return post("mailgun", body.toString());
    }

    private ObjectNode json(String fields) {
        return (ObjectNode) JsonInput.parse("{" + fields.replace('\'', '"').replace("ADDRESS", address) + "}");
    }

    /** SNS calls its JSON plain text. */
    private static HttpRequest.Builder post(String provider, String body) {
        return ApiCalls.anonymous("/bounces/" + provider)
                .header("Content-Type", provider.equals("ses") ? "text/plain; charset=UTF-8" : "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    private static int status(HttpRequest.Builder request) {
        return ApiCalls.send(request).status();
    }
}

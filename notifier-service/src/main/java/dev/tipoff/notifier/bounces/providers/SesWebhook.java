package dev.tipoff.notifier.bounces.providers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.check.OperationalCheck;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.notifier.bounces.BounceReport;
import dev.tipoff.notifier.bounces.BounceVerdict;
import dev.tipoff.notifier.bounces.MailTraces;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Amazon SES, through SNS: an identity's notifications, and a configuration set's events. Both have the mail's headers, the first only on request. */
@Singleton
class SesWebhook implements MailProvider, OperationalCheck {
    private static final Set<String> NO_COMPLAINTS = Set.of("not-spam", "auth-failure");

    private final SnsTopics topics;
    private volatile boolean lacksHeaders;

    SesWebhook(SnsTopics topics) {
        this.topics = topics;
    }

    @Override
    public String name() {
        return "ses";
    }

    @Override
    public boolean isConfigured() {
        return !topics.isEmpty();
    }

    @Override
    public Uni<List<String>> problems() {
        return Uni.createFrom()
                .item(
                        lacksHeaders
                                ? List.of("Amazon SES reports bounces or complaints without the mail's headers, so they"
                                        + " suppress nobody. Turn on \"Include original email headers\" for both.")
                                : List.of());
    }

    @Override
    public Uni<List<BounceReport>> read(MultiMap headers, byte[] body) {
        JsonNode message = JsonInput.parse(body);
        String type = message.path("Type").asText("");
        String content = message.path("Message").asText("");
        return topics.verify(message)
                .call(() -> type.equals("SubscriptionConfirmation")
                        ? topics.confirm(message)
                        : Uni.createFrom().voidItem())
                // SES tries a new destination with a line of text.
                .map(verified -> type.equals("Notification") && content.startsWith("{")
                        ? reports(JsonInput.parse(content))
                        : List.of());
    }

    private List<BounceReport> reports(JsonNode json) {
        return switch (json.path("eventType")
                .asText(json.path("notificationType").asText(""))) {
            case "Bounce" -> each(json, "/bounce/bouncedRecipients", event -> bounce(json.path("bounce"), event));
            case "DeliveryDelay" ->
                each(json, "/deliveryDelay/delayedRecipients", event -> event.as(BounceVerdict.TRANSIENT));
            case "Complaint" -> {
                String feedback = json.at("/complaint/complaintFeedbackType").asText("abuse");
                yield NO_COMPLAINTS.contains(feedback)
                        ? List.of()
                        : List.of(new BounceReport(BounceVerdict.COMPLAINT, feedback, List.of(), traces(json)));
            }
            default -> List.of();
        };
    }

    private static BounceReport bounce(JsonNode bounce, ProviderEvent given) {
        String type = bounce.path("bounceType").asText("") + " "
                + bounce.path("bounceSubType").asText("");
        boolean hasWords = !given.words().isBlank() || !given.status().isBlank();
        ProviderEvent event = given.words().isBlank()
                ? new ProviderEvent(given.recipient(), given.status(), type, given.traces())
                : given;
        return switch (type) {
            case "Permanent General", "Permanent NoEmail" -> event.failed(BounceVerdict.GONE);
            case "Permanent Suppressed", "Permanent OnAccountSuppressionList" -> event.as(BounceVerdict.GONE);
            case "Transient MailboxFull" -> event.as(BounceVerdict.MAILBOX_FAILING);
            // Without a server's words, this is how SES passes on an out-of-office reply.
            case "Transient General", "Undetermined Undetermined" ->
                hasWords ? event.failed(BounceVerdict.TRANSIENT) : BounceReport.NONE;
            default -> event.as(BounceVerdict.REFUSED);
        };
    }

    private List<BounceReport> each(JsonNode json, String recipients, Function<ProviderEvent, BounceReport> report) {
        MailTraces traces = traces(json);
        return json.at(recipients)
                .valueStream()
                .map(recipient -> new ProviderEvent(
                        recipient.path("emailAddress").asText(""),
                        recipient.path("status").asText(""),
                        recipient.path("diagnosticCode").asText("").replaceFirst("^smtp; *", ""),
                        traces))
                .map(report)
                .toList();
    }

    private MailTraces traces(JsonNode json) {
        JsonNode headers = json.at("/mail/headers");
        lacksHeaders = headers.isMissingNode();
        return MailTraces.in(headers.valueStream()
                .map(header -> header.path("name").asText("") + ": "
                        + header.path("value").asText(""))
                .collect(Collectors.joining("\n")));
    }
}

package dev.tipoff.notifier.bounces.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.crypto.Hmac;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.delivery.channel.mail.MailSettings;
import dev.tipoff.delivery.channel.mail.ReturnHeaders;
import dev.tipoff.notifier.auth.BasicPassword;
import dev.tipoff.notifier.bounces.BounceReport;
import dev.tipoff.notifier.bounces.BounceVerdict;
import dev.tipoff.notifier.bounces.MailTraces;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Postmark signs nothing. It sends the user and password of the webhook's URL, as HTTP Basic. */
@Singleton
class PostmarkWebhook implements MailProvider {
    private final List<byte[]> passwords;

    PostmarkWebhook(MailSettings settings) {
        this.passwords = settings.bounces()
                .postmark()
                .passwords()
                .map(all -> Hmac.secrets("tipoff.mail.bounces.postmark.passwords", all))
                .orElse(List.of());
    }

    @Override
    public String name() {
        return "postmark";
    }

    @Override
    public boolean isConfigured() {
        return !passwords.isEmpty();
    }

    @Override
    public Uni<List<BounceReport>> read(MultiMap headers, byte[] body) {
        byte[] given = BasicPassword.in(requireNonNullElse(headers.get("Authorization"), ""))
                .orElse("")
                .getBytes(UTF_8);
        if (passwords.stream().noneMatch(own -> MessageDigest.isEqual(given, own))) {
            throw MailProvider.refusal("The password is not one of tipoff.mail.bounces.postmark.passwords.");
        }
        return Uni.createFrom().item(List.of(report(JsonInput.parse(body))));
    }

    private static BounceReport report(JsonNode json) {
        String recipient = json.path("Email").asText("");
        String details = json.path("Details").asText("");
        String type = json.path("Type").asText("");
        ProviderEvent event = new ProviderEvent(
                recipient,
                "",
                details.isBlank() ? type : details,
                MailTraces.ofProvider(reference(json.path("Metadata")), recipient, ""));
        return switch (type) {
            case "SpamComplaint" -> event.as(BounceVerdict.COMPLAINT);
            case "HardBounce", "BadEmailAddress" -> event.failed(BounceVerdict.GONE);
            case "SoftBounce", "DnsError" -> event.failed(BounceVerdict.MAILBOX_FAILING);
            case "Transient" -> event.as(BounceVerdict.TRANSIENT);
            case "Unknown" -> event.failed(BounceVerdict.REFUSED);
            case "Blocked",
                    "DMARCPolicy",
                    "SpamNotification",
                    "VirusNotification",
                    "ManuallyDeactivated",
                    "SMTPApiError" -> event.as(BounceVerdict.REFUSED);
            default -> BounceReport.NONE;
        };
    }

    private static String reference(JsonNode metadata) {
        return metadata.propertyStream()
                .filter(field -> field.getKey().matches("(?i)" + ReturnHeaders.FIELD + "\\d"))
                .sorted(Map.Entry.comparingByKey(String.CASE_INSENSITIVE_ORDER))
                .map(field -> field.getValue().asText())
                .collect(Collectors.joining());
    }
}

package dev.tipoff.notifier.bounces.providers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.delivery.channel.mail.MailSettings;
import dev.tipoff.delivery.channel.mail.ReturnHeaders;
import dev.tipoff.notifier.bounces.BounceReport;
import dev.tipoff.notifier.bounces.BounceVerdict;
import dev.tipoff.notifier.bounces.MailTraces;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;

/** SendGrid signs a timestamp and the body with ECDSA. It tries a batch again for a day, and a repeat does no harm, so any time will do. */
@Singleton
class SendGridWebhook implements MailProvider {
    private static final String SETTING = "tipoff.mail.bounces.sendgrid.verification-keys";

    private final List<PublicKey> keys;

    SendGridWebhook(MailSettings settings) {
        this.keys = settings.bounces().sendgrid().verificationKeys().orElse(List.of()).stream()
                .map(SendGridWebhook::key)
                .toList();
    }

    @Override
    public String name() {
        return "sendgrid";
    }

    @Override
    public boolean isConfigured() {
        return !keys.isEmpty();
    }

    @Override
    public Uni<List<BounceReport>> read(MultiMap headers, byte[] body) {
        String signature = requireNonNullElse(headers.get("X-Twilio-Email-Event-Webhook-Signature"), "");
        byte[] timestamp = requireNonNullElse(headers.get("X-Twilio-Email-Event-Webhook-Timestamp"), "")
                .getBytes(UTF_8);
        if (keys.stream().noneMatch(key -> Signatures.holds("SHA256withECDSA", key, signature, timestamp, body))) {
            throw MailProvider.refusal("The request is not signed for one of " + SETTING + ".");
        }
        return Uni.createFrom()
                .item(JsonInput.parse(body)
                        .valueStream()
                        .map(SendGridWebhook::report)
                        .toList());
    }

    /** A mail's unique arguments are among the event's own fields. */
    private static BounceReport report(JsonNode json) {
        String recipient = json.path("email").asText("");
        String name = json.path("event").asText("");
        String reason = json.path("reason").asText(json.path("response").asText(name));
        ProviderEvent event = new ProviderEvent(
                recipient,
                json.path("status").asText(""),
                reason,
                MailTraces.ofProvider(
                        json.path(ReturnHeaders.FIELD).asText(""),
                        recipient,
                        json.path("smtp-id").asText("")));
        return switch (name) {
            case "spamreport" -> event.as(BounceVerdict.COMPLAINT);
            case "deferred" -> event.as(BounceVerdict.TRANSIENT);
            case "bounce" ->
                event.failed(
                        json.path("type").asText("bounce").equals("bounce")
                                ? BounceVerdict.GONE
                                : BounceVerdict.REFUSED);
            case "dropped" ->
                event.as(
                        switch (reason) {
                            case "Bounced Address", "Invalid", "Invalid Address" -> BounceVerdict.GONE;
                            case "Spam Reporting Address" -> BounceVerdict.COMPLAINT;
                            default -> BounceVerdict.REFUSED;
                        });
            default -> BounceReport.NONE;
        };
    }

    private static PublicKey key(String text) {
        try {
            byte[] der = Base64.getMimeDecoder().decode(text.replaceAll("-----[A-Z ]+-----", ""));
            return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(der));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new BadInput(
                    "Set " + SETTING + " to the verification key that SendGrid shows for its signed event webhook.");
        }
    }
}

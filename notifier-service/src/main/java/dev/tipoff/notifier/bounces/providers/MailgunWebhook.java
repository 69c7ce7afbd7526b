package dev.tipoff.notifier.bounces.providers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.crypto.Hmac;
import dev.tipoff.core.input.JsonInput;
import dev.tipoff.delivery.channel.mail.MailSettings;
import dev.tipoff.delivery.channel.mail.ReturnHeaders;
import dev.tipoff.notifier.bounces.BounceReport;
import dev.tipoff.notifier.bounces.BounceVerdict;
import dev.tipoff.notifier.bounces.MailTraces;
import io.smallrye.mutiny.Uni;
import io.vertx.core.MultiMap;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Mailgun signs a timestamp and a random token with HMAC, and not the event. So a signature must not be good for long. */
@Singleton
class MailgunWebhook implements MailProvider {
    private static final String SETTING = "tipoff.mail.bounces.mailgun.signing-keys";

    /** Its retries take a little over eight hours. */
    private static final Duration OLDEST = Duration.ofHours(9);

    private final List<byte[]> keys;
    private final Clock clock;

    MailgunWebhook(MailSettings settings, Clock clock) {
        this.keys = settings.bounces()
                .mailgun()
                .signingKeys()
                .map(all -> Hmac.secrets(SETTING, all))
                .orElse(List.of());
        this.clock = clock;
    }

    @Override
    public String name() {
        return "mailgun";
    }

    @Override
    public boolean isConfigured() {
        return !keys.isEmpty();
    }

    @Override
    public Uni<List<BounceReport>> read(MultiMap headers, byte[] body) {
        JsonNode json = JsonInput.parse(body);
        verify(json.path("signature"));
        return Uni.createFrom().item(List.of(report(json.path("event-data"))));
    }

    /** A subaccount's event is signed with its parent's key too. */
    private void verify(JsonNode proof) {
        String signed = proof.path("timestamp").asText("") + proof.path("token").asText("");
        boolean holds = keys.stream()
                .map(key -> HexFormat.of().formatHex(Hmac.of(key, signed)).getBytes(UTF_8))
                .anyMatch(own -> Stream.of("signature", "parent-signature")
                        .anyMatch(name -> MessageDigest.isEqual(
                                own, proof.path(name).asText("").getBytes(UTF_8))));
        if (!holds) {
            throw MailProvider.refusal("The request is not signed with one of " + SETTING + ".");
        }
        if (Math.abs(clock.instant().getEpochSecond() - proof.path("timestamp").asLong()) > OLDEST.toSeconds()) {
            throw MailProvider.refusal("The signature's time is over " + OLDEST.toHours() + " hours from ours.");
        }
    }

    private static BounceReport report(JsonNode json) {
        String recipient = json.path("recipient").asText("");
        String name = json.path("event").asText("");
        JsonNode status = json.path("delivery-status");
        ProviderEvent event = new ProviderEvent(
                recipient,
                status.path("enhanced-code").asText("") + " "
                        + status.path("code").asText(""),
                Stream.of(
                                status.path("message").asText(""),
                                status.path("description").asText(""))
                        .filter(words -> !words.isBlank())
                        .findFirst()
                        .orElse(name),
                MailTraces.ofProvider(
                        json.path("user-variables").path(ReturnHeaders.FIELD).asText(""),
                        recipient,
                        json.at("/message/headers/message-id").asText("")));
        if (!name.equals("failed")) {
            return name.equals("complained") ? event.as(BounceVerdict.COMPLAINT) : BounceReport.NONE;
        }
        if (!json.path("severity").asText("").equals("permanent")) {
            return event.as(BounceVerdict.TRANSIENT);
        }
        return switch (json.path("reason").asText("")) {
            case "suppress-bounce" -> event.as(BounceVerdict.GONE);
            case "suppress-complaint" -> event.as(BounceVerdict.COMPLAINT);
            case "suppress-unsubscribe", "espblock" -> event.as(BounceVerdict.REFUSED);
            case "bounce" -> event.failed(BounceVerdict.GONE);
            case "old" -> event.failed(BounceVerdict.MAILBOX_FAILING);
            default -> event.failed(BounceVerdict.REFUSED);
        };
    }
}

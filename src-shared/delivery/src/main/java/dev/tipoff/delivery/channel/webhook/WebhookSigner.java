package dev.tipoff.delivery.channel.webhook;

import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.crypto.Hmac;
import dev.tipoff.delivery.links.LinkSettings;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;

/** Each webhook has keys of its own, derived from the install's secrets, so no receiver can forge another's calls. */
@Singleton
public class WebhookSigner {

    private static final Base64.Encoder BASE64 = Base64.getEncoder();

    private final List<byte[]> secrets;

    WebhookSigner(WebhookSettings webhooks, LinkSettings links) {
        this.secrets = Hmac.secrets(
                webhooks.secrets().isPresent() ? "tipoff.webhooks.secrets" : "tipoff.links.secrets",
                webhooks.secrets().or(links::secrets).orElse(List.of()));
    }

    /** What the receiver gives to its Standard Webhooks library. */
    public String secret(WebhookUrl url) {
        return "whsec_" + BASE64.encodeToString(key(secrets.get(0), url));
    }

    /** One signature for each secret, so that receivers can change theirs one by one. */
    String signatures(WebhookUrl url, String id, long timestamp, String body) {
        return secrets.stream()
                .map(secret ->
                        "v1," + BASE64.encodeToString(Hmac.of(key(secret, url), id + "." + timestamp + "." + body)))
                .collect(Collectors.joining(" "));
    }

    private static byte[] key(byte[] secret, WebhookUrl url) {
        return Hmac.of(secret, "webhook." + url.hash());
    }
}

package dev.tipoff.core.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.input.BadInput;
import java.security.GeneralSecurityException;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA256, under the secrets of a setting. */
public final class Hmac {

    private static final int SHORTEST_SECRET = 16;

    private Hmac() {}

    /** @throws BadInput if there is none, or one is short */
    public static List<byte[]> secrets(String setting, List<String> values) {
        if (values.isEmpty()
                || values.stream().anyMatch(secret -> secret.strip().length() < SHORTEST_SECRET)) {
            throw new BadInput("Set " + setting + " to one or more random texts of " + SHORTEST_SECRET
                    + " characters or more, such as the output of: openssl rand -hex 32");
        }
        return values.stream().map(secret -> secret.strip().getBytes(UTF_8)).toList();
    }

    public static byte[] of(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new AssertionError("Every Java platform has HmacSHA256", e);
        }
    }
}

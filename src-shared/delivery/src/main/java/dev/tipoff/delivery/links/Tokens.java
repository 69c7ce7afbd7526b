package dev.tipoff.delivery.links;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.crypto.Hmac;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Signs and checks {@code key.fields.signature}. The first secret signs and all of them are accepted, so links in sent
 * mail outlive a rotation. The format can only be added to, since those links are out of our hands.
 */
final class Tokens {

    private static final int SIGNATURE_BYTES = 16;
    private static final int SHORT_SIGNATURE_BYTES = 10;
    private static final String SEPARATOR = "\u001f";
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final Map<String, byte[]> keys = new LinkedHashMap<>();

    Tokens(List<String> secrets) {
        for (byte[] key : Hmac.secrets("tipoff.links.secrets", secrets)) {
            keys.put(signature(key, "key", "").substring(0, 4), key);
        }
    }

    /** @param purpose keeps a token made for one kind of link from working in another */
    String sign(String purpose, List<String> fields) {
        Map.Entry<String, byte[]> key = keys.entrySet().iterator().next();
        String payload = BASE64.encodeToString(String.join(SEPARATOR, fields).getBytes(UTF_8));
        return key.getKey() + "." + payload + "." + signature(key.getValue(), purpose, payload);
    }

    Optional<List<String>> verify(String purpose, String token) {
        String[] parts = token.split("\\.", -1);
        byte[] key = parts.length == 3 ? keys.get(parts[0]) : null;
        if (key == null || !same(signature(key, purpose, parts[1]), parts[2])) {
            return Optional.empty();
        }
        return Optional.of(List.of(new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8).split(SEPARATOR, -1)));
    }

    /** In lower-case hex, under each secret. The first is that of the one that signs. */
    List<String> shortSignatures(String purpose, String text) {
        return keys.values().stream()
                .map(key -> HexFormat.of().formatHex(Hmac.of(key, purpose + "." + text), 0, SHORT_SIGNATURE_BYTES))
                .toList();
    }

    /** In a time that tells nothing of either. */
    static boolean same(String own, String given) {
        return MessageDigest.isEqual(own.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    private static String signature(byte[] key, String purpose, String payload) {
        return BASE64.encodeToString(Arrays.copyOf(Hmac.of(key, purpose + "." + payload), SIGNATURE_BYTES));
    }
}

package dev.tipoff.core.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

public final class Sha256 {

    private Sha256() {}

    public static byte[] of(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every Java platform has SHA-256", e);
        }
    }

    /** The first 128 bits of the hash of some parts, as 32 hex digits. No part may hold a NUL character. */
    public static String key(String... parts) {
        return HexFormat.of().formatHex(of(String.join("\0", parts).getBytes(UTF_8)), 0, 16);
    }

    /** All 64 hex digits. */
    public static String hex(String text) {
        return HexFormat.of().formatHex(of(text.getBytes(UTF_8)));
    }
}

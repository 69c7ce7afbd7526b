package dev.tipoff.notifier.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The password in an {@code Authorization} header of HTTP Basic. The user's name counts for nothing. */
public final class BasicPassword {
    private static final Pattern HEADER = Pattern.compile("(?i)Basic +(\\S+) *");

    private BasicPassword() {}

    public static Optional<String> in(String header) {
        Matcher basic = HEADER.matcher(header);
        if (!basic.matches()) {
            return Optional.empty();
        }
        try {
            String pair = new String(Base64.getDecoder().decode(basic.group(1)), UTF_8);
            return pair.contains(":") ? Optional.of(pair.substring(pair.indexOf(':') + 1)) : Optional.empty();
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }
}

package dev.tipoff.core.alert;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.input.Text;
import java.net.IDN;
import java.util.Locale;
import java.util.regex.Pattern;

/** An address that is safe to put into an SMTP command and a header. Outside input goes through {@link #parse}. */
public record EmailAddress(String value) {
    // The limits of RFC 5321.
    private static final int MAX_LENGTH = 254;
    private static final int MAX_LOCAL_LENGTH = 64;

    private static final String ATOM = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+";
    private static final String LABEL = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?";
    private static final Pattern LOCAL_PART = Pattern.compile(ATOM + "(?:\\." + ATOM + ")*");
    private static final Pattern DOMAIN = Pattern.compile("localhost|(?:" + LABEL + "\\.)+(?![0-9]+$)" + LABEL);
    private static final Pattern DECORATION = Pattern.compile("[\\p{Z}\\p{Cc}<>()\\[\\],;:\"]");

    /** The JDK maps these by the rules of 2003, which lead to another domain than today's do. */
    private static final Pattern DEVIATION = Pattern.compile("[ßẞς\\x{200C}\\x{200D}]");

    /** Keeps the letter case of the local part. The domain becomes lower-case ASCII. */
    public static EmailAddress parse(String raw) {
        String text = Text.trim(raw);
        checkLength(text, text, MAX_LENGTH, "address_too_long");
        if (DECORATION.matcher(text).find()) {
            throw refusal("address_not_bare", text);
        }
        int at = text.indexOf('@');
        if (at < 1 || at != text.lastIndexOf('@')) {
            throw refusal("address_without_at", text);
        }
        String address = localPart(text, text.substring(0, at)) + "@" + asciiDomain(text, text.substring(at + 1));
        checkLength(text, address, MAX_LENGTH, "address_too_long");
        return new EmailAddress(address);
    }

    public String domain() {
        return value.substring(value.lastIndexOf('@') + 1).toLowerCase(Locale.ROOT);
    }

    /** The SHA-256 of the lower-cased address, as 64 hex digits. */
    public String hash() {
        return Sha256.hex(value.strip().toLowerCase(Locale.ROOT));
    }

    public String defaultSubscriberId() {
        return hash().substring(0, 32);
    }

    private static String localPart(String text, String local) {
        if (!isAscii(local)) {
            throw refusal("address_not_ascii", text);
        }
        checkLength(text, local, MAX_LOCAL_LENGTH, "address_too_long_before_at");
        if (!LOCAL_PART.matcher(local).matches()) {
            throw refusal("address_misplaced_dot", text);
        }
        return local;
    }

    private static String asciiDomain(String text, String domain) {
        if (DEVIATION.matcher(domain).find()) {
            throw refusal("address_ambiguous_domain", text);
        }
        String ascii;
        try {
            ascii = (isAscii(domain) ? domain : IDN.toASCII(domain)).toLowerCase(Locale.ROOT);
        } catch (IllegalArgumentException e) {
            throw refusal("address_bad_international_domain", text);
        }
        if (!DOMAIN.matcher(ascii).matches()) {
            throw refusal("address_bad_domain", text);
        }
        return ascii;
    }

    private static boolean isAscii(String text) {
        return US_ASCII.newEncoder().canEncode(text);
    }

    private static void checkLength(String text, String part, int limit, String key) {
        if (part.length() > limit) {
            throw new OverLimit(Message.of(key, Text.excerpt(text), limit));
        }
    }

    private static BadInput refusal(String key, String text) {
        return new BadInput(Message.of(key, Text.excerpt(text)));
    }
}

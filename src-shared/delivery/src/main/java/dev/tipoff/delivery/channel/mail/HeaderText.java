package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.text.OneLine;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Users' text as the value of a header (RFC 2047). The mail client's own encoder breaks characters outside the basic
 * plane, folds with a bare line feed, and passes on text that looks like an encoded word for the reader to decode.
 */
final class HeaderText {

    private static final Pattern PLAIN = Pattern.compile("(?!.*=\\?)[ -~]*");
    private static final int BYTES_A_WORD = 39;

    private HeaderText() {}

    /** A space at the start would break the DKIM signature: the client's signer keeps it, and verifiers drop it. */
    static String subject(String text) {
        String line = OneLine.flatten(text).strip();
        return PLAIN.matcher(line).matches() ? line : encoded(line);
    }

    static String displayName(String text) {
        String line = OneLine.flatten(text);
        return PLAIN.matcher(line).matches() ? '"' + line.replaceAll("[\"\\\\]", "\\\\$0") + '"' : encoded(line);
    }

    private static String encoded(String line) {
        List<String> words = new ArrayList<>();
        ByteArrayOutputStream word = new ByteArrayOutputStream();
        line.codePoints()
                .mapToObj(point -> Character.toString(point).getBytes(UTF_8))
                .forEach(character -> {
                    if (word.size() + character.length > BYTES_A_WORD) {
                        words.add(encodedWord(word));
                        word.reset();
                    }
                    word.writeBytes(character);
                });
        words.add(encodedWord(word));
        return String.join("\r\n ", words);
    }

    private static String encodedWord(ByteArrayOutputStream bytes) {
        return "=?UTF-8?B?" + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "?=";
    }
}

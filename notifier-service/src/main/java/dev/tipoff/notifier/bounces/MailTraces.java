package dev.tipoff.notifier.bounces;

import dev.tipoff.delivery.channel.mail.ReturnHeaders;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MailReference;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a report has kept of the mail that it is about. {@link SentMailFinder} checks each.
 *
 * @param references tokens, as {@link ReturnHeaders} writes them
 * @param envelopeTags from the envelope's sender, with VERP
 * @param unsubscribeTokens which mail from before there were references has too
 * @param addresses to which it may have gone
 * @param mailIds from its Message-ID. Anybody can work one out, so it only finds the delivery
 * @param vouchedFor whether a provider that has proved who it is says that this mail went to this address
 */
public record MailTraces(
        List<String> references,
        List<String> envelopeTags,
        List<String> unsubscribeTokens,
        List<String> addresses,
        List<String> mailIds,
        boolean vouchedFor) {

    private static final int MOST = 20;

    /** A server that quotes a header may break its line anywhere. The signature's length shows where the token ends. */
    private static final String TOKEN = "((?:[\\w-][\\s>]*+){4}\\.[\\w\\s>-]{1,900}+\\.(?:[\\s>]*+[\\w-]){22})";

    private static final Pattern REFERENCE = Pattern.compile("(?i)" + ReturnHeaders.REFERENCE + ":[\\s>]*+" + TOKEN);
    private static final Pattern UNSUBSCRIBE =
            Pattern.compile("(?i)List-Unsubscribe:\\s*+<\\S{1,500}?/" + Links.UNSUBSCRIBE + "/([\\w.-]++)>");
    private static final Pattern ENVELOPE_TAG = Pattern.compile("\\+(\\p{XDigit}{36})@");
    private static final Pattern MAIL_ID =
            Pattern.compile("(?i)Message-ID:\\s*+<?(?=\\p{XDigit}{32}@)(.{" + MailReference.ID_LENGTH + "})");
    private static final Pattern ADDRESS =
            Pattern.compile("(?<![\\w.%+'=&/#-])(\\w[\\w.%+'=&/#-]{0,63}+@[A-Za-z0-9.-]{0,250}[A-Za-z0-9])");

    /** @param text a returned mail, or the headers of ours, decoded */
    public static MailTraces in(String text) {
        return new MailTraces(
                all(REFERENCE, text)
                        .map(token -> token.replaceAll("[\\s>]", ""))
                        .toList(),
                all(ENVELOPE_TAG, text).map(tag -> tag.toLowerCase(Locale.ROOT)).toList(),
                all(UNSUBSCRIBE, text).toList(),
                all(ADDRESS, text).toList(),
                all(MAIL_ID, text).toList(),
                false);
    }

    /** Each is empty where the event lacks it. */
    public static MailTraces ofProvider(String reference, String recipient, String messageId) {
        return new MailTraces(
                present(reference),
                List.of(),
                List.of(),
                present(recipient),
                all(MAIL_ID, "Message-ID:" + messageId).toList(),
                true);
    }

    private static Stream<String> all(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .limit(MOST);
    }

    private static List<String> present(String value) {
        return value.isBlank() ? List.of() : List.of(value.strip());
    }
}

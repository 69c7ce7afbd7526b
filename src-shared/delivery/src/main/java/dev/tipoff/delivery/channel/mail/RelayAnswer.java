package dev.tipoff.delivery.channel.mail;

import dev.tipoff.text.OneLine;
import io.vertx.ext.mail.SMTPException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a send came to.
 *
 * @param detail the relay's words, without the addresses in them
 */
public record RelayAnswer(Kind kind, String detail) {

    public enum Kind {
        ACCEPTED,
        /** There is no such mailbox. This alone is final. */
        BAD_ADDRESS,
        /** It will not take this mail now. */
        REFUSED,
        /** It would take no mail of ours: it is down or throttles us, or refuses our login or sender. */
        UNAVAILABLE
    }

    static final RelayAnswer ACCEPTED = new RelayAnswer(Kind.ACCEPTED, "");

    private static final Pattern ADDRESS = Pattern.compile("<?[^\\s<>]+@[^\\s<>]+>?");
    private static final Pattern ENHANCED_CODE = Pattern.compile("\\d{3}[ -]#?([45]\\.\\d{1,3}\\.\\d{1,3})\\b");

    /** RFC 3463: no such mailbox or system, bad syntax, moved, no mail for that domain, disabled. */
    private static final Set<String> NO_MAILBOX = Set.of("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1");

    private static final Set<String> ABOUT_SENDER =
            Set.of("4.3.1", "4.3.2", "4.4.5", "4.7.0", "4.7.28", "4.1.7", "4.1.8", "5.1.7", "5.1.8", "5.7.8");
    private static final Pattern ABOUT_US = Pattern.compile(
            "(?i)sender|relay(ing)? .*(denied|not)|(unable to|not|cannot) .*relay|authenticat|not verified|throttl|\\brate\\b|ratelimit"
                    + "|too (many|fast)|slow down|(sending|message|daily|hourly) (quota|limit)");
    private static final Pattern NOT_THE_ADDRESS =
            Pattern.compile("(?i)spam|block|blacklist|policy|denied|quota|full|reputation");

    /** Whether another try would change nothing. */
    public boolean isFinal() {
        return kind == Kind.ACCEPTED || kind == Kind.BAD_ADDRESS;
    }

    /** The client tells the steps of a send apart only by the start of its message. */
    static RelayAnswer of(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        String detail = OneLine.of(ADDRESS.matcher(message).replaceAll("(address)"), 300);
        if (!(failure instanceof SMTPException refusal)) {
            return new RelayAnswer(message.startsWith("message exceeds") ? Kind.REFUSED : Kind.UNAVAILABLE, detail);
        }
        boolean atRecipient = message.startsWith("recipient address");
        boolean atData = message.startsWith("DATA command") || message.startsWith("sending data");
        String reply =
                ADDRESS.matcher(String.join(" ", refusal.getReplyMessages())).replaceAll("");
        return new RelayAnswer(
                atRecipient || atData ? kind(refusal.getReplyCode(), reply, atRecipient) : Kind.UNAVAILABLE, detail);
    }

    private static Kind kind(int code, String reply, boolean atRecipient) {
        Matcher found = ENHANCED_CODE.matcher(reply);
        String enhanced = found.lookingAt() ? found.group(1) : "";
        boolean aboutUs = ABOUT_US.matcher(reply).find();
        if (atRecipient
                && code >= 500
                && NO_MAILBOX.contains(enhanced)
                && !reply.toLowerCase(Locale.ROOT).contains("sender")) {
            return Kind.BAD_ADDRESS;
        }
        if (code == 421
                || code == 454
                || code == 530
                || code == 535
                || ABOUT_SENDER.contains(enhanced)
                || (aboutUs && !enhanced.startsWith("2.", 2))) {
            return Kind.UNAVAILABLE;
        }
        boolean noMailbox = Set.of(501, 550, 551, 553).contains(code)
                && Set.of("", "5.0.0", "5.1.0").contains(enhanced)
                && !NOT_THE_ADDRESS.matcher(reply).find();
        return atRecipient && noMailbox ? Kind.BAD_ADDRESS : Kind.REFUSED;
    }
}

package dev.tipoff.delivery.channel.mail;

import dev.tipoff.text.OneLine;
import java.util.Collection;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a mail server says is wrong, by its status code (RFC 3463) and the common wordings. This is the one classifier for
 * the relay's replies, returned mail and the providers' events.
 *
 * @param status such as {@code 5.1.1}. Its class alone, as {@code 5.0.0}, where there is only a reply code, and else empty
 */
public record Diagnosis(Cause cause, String status) {

    public enum Cause {
        /** There is no such mailbox or domain, or it has moved. */
        NO_MAILBOX,
        DISABLED,
        FULL,
        GREYLISTED,
        THROTTLED,
        /** It is about the sender, a login, a filter, or the mail's size or content. */
        REJECTED,
        /** The recipient's server did not answer, or the mail expired on the way. */
        UNREACHABLE,
        UNKNOWN
    }

    private static final int LONGEST_QUOTE = 300;
    private static final Pattern ADDRESS = Pattern.compile("<?(?<![^\\s<>])[^\\s<>@]++@[^\\s<>]+>?");

    /** Their letters say nothing. Neither do the marks with which the lines of one reply go on. */
    private static final Pattern NOISE =
            Pattern.compile(ADDRESS.pattern() + "|https?://\\S+|(?<= )[45]\\d\\d[- ][45]\\.\\d{1,3}\\.\\d{1,3}(?= )");

    private static final Pattern STATUS = Pattern.compile("(?<![\\w.])[45]\\.[0-7]\\.\\d{1,3}(?!\\w|\\.\\d)");
    private static final Pattern REPLY_CODE =
            Pattern.compile("(?<![\\w.:/=+-])([45])[0-7]\\d(?=[ :-]|$)(?! ?(bytes|[KM]B))");

    /** No such mailbox or system, bad syntax, moved, a null MX (RFC 7505). */
    private static final Set<String> NO_MAILBOX_CODES = Set.of("1.1", "1.2", "1.3", "1.6", "1.10");

    private static final Set<String> THROTTLING_CODES = Set.of("4.3.1", "4.3.2", "4.4.5", "4.7.28");
    private static final Pattern REJECTING_CODES = Pattern.compile("7\\.\\d+|6\\.\\d+|1\\.[78]|2\\.3|3\\.4");

    private static final String MAILBOX = "(user(name)?|mailbox|recipient|address(ee)?|account|alias|local[- ]part)";
    private static final String DOMAIN = "(domain|host)( ?name)?";

    private static final Pattern NO_MAILBOX = anyOf(
            "\\b(no such|unknown|invalid|non-?existent|not a (valid|known)|bad destination) (or illegal )?(local |virtual |e-?mail |mail )?"
                    + MAILBOX,
            "\\b" + MAILBOX
                    + "s?:? (name )?(is |was )?(unknown|invalid|not (found|known|valid|listed|recogni[sz]ed)|wasn't found)",
            "\\b(" + MAILBOX + "|" + DOMAIN
                    + ")s? [^.]{0,40}?(does ?n[o']t exist|not exist|no longer exists|could ?n[o']t be found)",
            "\\bno (valid )?(mailbox|recipients?|account by that name)\\b",
            "doesn't have an? \\S+ account",
            "\\b" + MAILBOX
                    + " (has moved|(has been|was) (deleted|removed)|is no longer (valid|in use|on (this )?(server|system)))",
            "\\bunroute?able (mail )?(address|domain)",
            "\\b(no such|unknown|invalid|illegal|non-?existent) " + DOMAIN,
            "\\b" + DOMAIN + " (is )?(unknown|not found)",
            "nxdomain|null mx|no mx (record|host)|couldn't find any host",
            "Recip(ient)?NotFound",
            // Exchange Online, for an address that is not in the domain's directory.
            "5\\.4\\.1 .{0,40}address rejected: access denied",
            "(benutzer|empfänger|postfach) (ist )?(unbekannt|existiert nicht)|unbekannter (benutzer|empfänger)",
            "(utilisateur|destinataire|adresse) (inconnue?|invalide|inexistante?)",
            "(usuario|destinatario) (desconocido|inexistente|no existe)");

    /** RFC 5321's text for any 550, which several large providers give for a missing mailbox. */
    private static final Pattern UNAVAILABLE = anyOf("\\bmailbox unavailable");

    private static final Pattern DISABLED = anyOf(
            "\\b" + MAILBOX + "\\b[^.]{0,40}?\\b(disabled|suspended|inactive|deactivated|discontinued|frozen|locked)",
            "\\b(disabled|suspended|inactive) " + MAILBOX);

    private static final Pattern FULL = anyOf(
            "\\b(mail ?box|inbox|folder|disk)\\S* (is )?(full|exceeds)",
            "over ?(the )?quota|quota (exceeded|violation)|exceed\\w* [^.]{0,30}(quota|storage)",
            "(insufficient|out of|not enough) (disk|storage)");

    private static final Pattern GREYLISTED = anyOf("gr[ae]y-?list");

    private static final Pattern THROTTLED = anyOf(
            "throttl|\\brate\\b|ratelimit|too (many(?! hops)|fast)|slow down|(sending|message|daily|hourly) (quota|limit)");

    /** Some servers give the codes or the words of a missing mailbox for a sender or a mail that they refuse. */
    private static final Pattern REJECTED = anyOf(
            "(?<!to |to the |original )\\bsender|\\bmail from\\b|\\bfrom:? (address|header|domain)|return address|\\bhelo\\b",
            "\\b(un)?auth|\\blog ?in\\b|password|credential|\\b(spf|dkim|dmarc|ptr|rdns)\\b|reverse (dns|hostname)|client host",
            "spam|virus|\\bblock|bl[ao]ck ?list|dnsbl|\\brbl\\b|reputation|policy|policies|\\bbanned",
            "relay(ing)? (access )?(is )?(denied|not (permitted|allowed))|unable to relay",
            "too (large|big)|size limit|message size");

    private static final Pattern UNREACHABLE = anyOf(
            "timed? ?out|connection (refused|reset)|no route to host|unreachable|\\bexpired|in the queue too long|name server|servfail");

    /**
     * @param status where a report has a field for it, and else empty. One in the words counts before it, since that
     *     comes from the server that refused the mail
     */
    public static Diagnosis of(String status, String words) {
        String line = OneLine.flatten(words).replace('’', '\'');
        String code = status(status, ADDRESS.matcher(line).replaceAll(""));
        return new Diagnosis(cause(code, NOISE.matcher(line).replaceAll("").replaceAll(" {2,}", " ")), code);
    }

    /** A server's words on one short line, for the record. That outlives an erasure, so they name no mailbox, even without its domain. */
    public static String quote(String words, Collection<String> recipients) {
        String rest = ADDRESS.matcher(words).replaceAll("(address)");
        for (String recipient : recipients) {
            String mailbox = recipient.split("@", -1)[0];
            if (!mailbox.isEmpty()) {
                rest = rest.replaceAll("(?iU)(?<!\\w)" + Pattern.quote(mailbox) + "(?!\\w)", "(address)");
            }
        }
        return OneLine.of(rest, LONGEST_QUOTE);
    }

    public boolean isTransient() {
        return status.startsWith("4");
    }

    private static String status(String field, String words) {
        String both = words + " " + field;
        return STATUS.matcher(both)
                .results()
                .map(MatchResult::group)
                .reduce((first, later) -> first.endsWith(".0") && !later.endsWith(".0.0") ? later : first)
                .or(() -> REPLY_CODE.matcher(both).results().findFirst().map(code -> code.group(1) + ".0.0"))
                .orElse("");
    }

    /** Whatever else a reply speaks of counts before a missing mailbox, since that verdict ends a reader's mail. */
    private static Cause cause(String status, String words) {
        String subject = status.isEmpty() ? "" : status.substring(2);
        if (subject.equals("2.2")) {
            return Cause.FULL;
        }
        if (GREYLISTED.matcher(words).find()) {
            return Cause.GREYLISTED;
        }
        if (THROTTLING_CODES.contains(status) || THROTTLED.matcher(words).find()) {
            return Cause.THROTTLED;
        }
        if (FULL.matcher(words).find()) {
            return Cause.FULL;
        }
        if (REJECTED.matcher(words).find()) {
            return Cause.REJECTED;
        }
        if (DISABLED.matcher(words).find()) {
            return Cause.DISABLED;
        }
        if (NO_MAILBOX_CODES.contains(subject) || NO_MAILBOX.matcher(words).find()) {
            return Cause.NO_MAILBOX;
        }
        if (REJECTING_CODES.matcher(subject).matches()) {
            return Cause.REJECTED;
        }
        if (subject.equals("2.1")) {
            return Cause.DISABLED;
        }
        if (status.startsWith("4.4.")
                || subject.equals("4.7")
                || UNREACHABLE.matcher(words).find()) {
            return Cause.UNREACHABLE;
        }
        // 5.4.4 is "unable to route", which servers say of a domain that does not exist.
        return subject.equals("4.4") || UNAVAILABLE.matcher(words).find() ? Cause.NO_MAILBOX : Cause.UNKNOWN;
    }

    private static Pattern anyOf(String... wordings) {
        return Pattern.compile(String.join("|", wordings), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}

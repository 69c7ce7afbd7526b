package dev.tipoff.delivery.channel.mail;

/**
 * What a send came to, judged by the relay's reply and by what it does with other mail.
 *
 * @param detail the relay's words, without the addresses in them
 * @param failures how often the relay has failed on this mail, where it got as far as the recipient
 */
public record RelayAnswer(Kind kind, String detail, int failures) {

    public enum Kind {
        ACCEPTED,
        /** There is no such mailbox, and the address has been suppressed. */
        BAD_ADDRESS,
        /** It takes other mail, and not this one. */
        REFUSED,
        /** It refused this mail, and nothing shows yet whether it takes any other. */
        UNDECIDED,
        /** It refuses other mail too, or it left this one unanswered and has taken no other since. */
        FAILING,
        /** It is down, throttles us, cut the line, or refuses our login or sender. The next try may follow at once. */
        UNAVAILABLE,
        /** It has been given this mail too often without an answer. */
        COPIES_USED_UP
    }

    static final RelayAnswer ACCEPTED = new RelayAnswer(Kind.ACCEPTED, "", 0);

    /** Whether the mail is not to be tried again. */
    public boolean isFinal() {
        return kind == Kind.ACCEPTED || kind == Kind.BAD_ADDRESS || kind == Kind.COPIES_USED_UP;
    }
}

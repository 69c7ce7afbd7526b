package dev.tipoff.servers.inbox;

/** What a scripted {@link Inbox} does at one step of an SMTP conversation. */
public sealed interface Reply {

    static Reply accept() {
        return new Accept();
    }

    static Reply refuse(int code, String text) {
        return new Refuse(code, text);
    }

    /** Closes the connection with no answer. After DATA the mail is kept, though its sender cannot know that. */
    static Reply dropLine() {
        return new DropLine();
    }

    record Accept() implements Reply {}

    record Refuse(int code, String text) implements Reply {}

    record DropLine() implements Reply {}
}

package dev.tipoff.delivery.channel.chat;

import dev.tipoff.core.alert.WebhookFormat;
import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.delivery.channel.CallBody;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Stream;

/** What sets one chat service apart: the body that it takes, how large that may be, and what its answers mean. */
public abstract sealed class ChatFormat permits SlackFormat, TeamsFormat, NtfyFormat {

    static final int MOST_ARTICLES = 20;

    /** Invisible. Put into a service's markup, it leaves text that looks the same. */
    static final String WORD_JOINER = "\u2060";

    /** Nothing for our own format. */
    public static Optional<ChatFormat> of(WebhookFormat format) {
        return switch (format) {
            case TIPOFF -> Optional.empty();
            case SLACK -> Optional.of(new SlackFormat());
            case TEAMS -> Optional.of(new TeamsFormat());
            case NTFY -> Optional.of(new NtfyFormat());
        };
    }

    /** With as much detail as fits. */
    public CallBody write(ChatArticle article) {
        return firstThatFits(Detail.SNIPPETS.andLess().map(article::alone));
    }

    /**
     * Its fill is that with the usual detail, so a new digest is cut until it has that. One that was planned before gives up
     * detail instead, and lists all that its plan does. Only a plan that was made for our own format can have too many for that.
     */
    public CallBody write(ChatDigest digest) {
        double fill = Math.max(
                encode(digest.message(digestDetail(), digest.size())).fill(), (double) digest.size() / MOST_ARTICLES);
        return firstThatFits(digestDetail().andLess().map(detail -> digest.message(detail, MOST_ARTICLES)))
                .withFill(fill);
    }

    /** The same for all URLs whose calls the service counts together. */
    public String rateKey(WebhookUrl url) {
        return url.hash();
    }

    /** The status that an answer stands for. */
    public int status(int given, String answer) {
        return given;
    }

    /** Whether the service says that the same call must not be made again. */
    public boolean isFinal(int status, String answer) {
        return false;
    }

    abstract CallBody encode(ChatMessage message);

    Detail digestDetail() {
        return Detail.SNIPPETS;
    }

    /** A brand's own wording can be so long that none does. The service's refusal is then on record. */
    private CallBody firstThatFits(Stream<ChatMessage> fullestFirst) {
        Iterator<ChatMessage> messages = fullestFirst.iterator();
        CallBody body;
        do {
            body = encode(messages.next());
        } while (!body.fits() && messages.hasNext());
        return body;
    }
}

package dev.tipoff.system.chat;

import com.sun.net.httpserver.Headers;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** One webhook of a chat service. */
public abstract class ChatStandIn {

    /** @param retryAfter in seconds, or 0 for no such header */
    public record Response(int status, String body, int retryAfter) {
        public Response(int status, String body) {
            this(status, body, 0);
        }
    }

    /** @param notification empty where the service makes up its own */
    public record Post(String notification, String text, List<String> links) {}

    /** Ends the reading of a call. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Response response;

        Refusal(Response response) {
            super(response.body());
            this.response = response;
        }
    }

    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final Queue<Response> scripted = new ConcurrentLinkedQueue<>();

    /** As {@code webhookFormat} names it. */
    public abstract String format();

    abstract Post read(Headers headers, String body);

    abstract Response accepted();

    /** With invisible characters left out, as a reader sees them. */
    public List<Post> posts() {
        return posts;
    }

    /** Each refusal that was not scripted, each mention, and all text that became markup. */
    public List<String> faults() {
        return faults;
    }

    /** The next calls get these, whatever they hold. */
    public void script(List<Response> responses) {
        scripted.addAll(responses);
    }

    public synchronized Response take(Headers headers, String body) {
        Response response = scripted.poll();
        if (response != null) {
            return response;
        }
        try {
            Post post = read(headers, body);
            posts.add(new Post(visible(post.notification()), visible(post.text()), post.links()));
            return accepted();
        } catch (Refusal refusal) {
            faults.add("refused with " + refusal.response);
            return refusal.response;
        }
    }

    void noteMarkup(Pattern markup, String text) {
        markup.matcher(text).results().forEach(found -> faults.add("acted on " + found.group()));
    }

    static void require(boolean rule, int status, String answer) {
        if (!rule) {
            throw new Refusal(new Response(status, answer));
        }
    }

    static boolean isUrl(String text) {
        return text.matches("https?://[!#-;=?-\\[\\]_a-z~]+");
    }

    @Override
    public String toString() {
        return format();
    }

    private static String visible(String text) {
        return text.replaceAll("\\p{Cf}", "");
    }
}

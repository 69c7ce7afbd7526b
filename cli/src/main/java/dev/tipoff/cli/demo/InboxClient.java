package dev.tipoff.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.cli.Failure;
import dev.tipoff.cli.client.ApiClient;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;

/** Waits for mail at the local inbox. */
final class InboxClient {
    private static final Duration POLL = Duration.ofMillis(250);

    private final ApiClient site;
    private final Duration timeLimit;

    record Mail(long id, String to, String subject, String text) {
        private static Mail of(JsonNode json) {
            return new Mail(
                    json.path("id").asLong(),
                    json.path("to").asText(),
                    json.path("subject").asText(),
                    json.path("text").asText());
        }
    }

    InboxClient(ApiClient site, Duration timeLimit) {
        this.site = site;
        this.timeLimit = timeLimit;
    }

    /** The mails to addresses that contain this text, oldest first, once there are at least that many. */
    List<Mail> await(String to, int count) {
        long deadline = System.nanoTime() + timeLimit.toNanos();
        while (true) {
            ApiClient.Answer answer = site.get("/api/mails?to=" + URLEncoder.encode(to, UTF_8));
            answer.requireSuccess();
            List<Mail> mails = answer.body()
                    .valueStream()
                    .map(Mail::of)
                    .sorted(Comparator.comparingLong(Mail::id))
                    .toList();
            if (mails.size() >= count) {
                return mails;
            }
            if (System.nanoTime() - deadline >= 0) {
                throw new Failure("After " + timeLimit.toSeconds() + " seconds, " + mails.size() + " of " + count
                        + " expected mails have arrived. `tipoff status` and `tipoff logs` show why;"
                        + " a setting given with --set may hold mail back.");
            }
            pause();
        }
    }

    private static void pause() {
        try {
            Thread.sleep(POLL.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted.", e);
        }
    }
}

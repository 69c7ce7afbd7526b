package dev.tipoff.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.cli.client.ApiClient;
import dev.tipoff.cli.demo.InboxClient.Mail;
import java.io.PrintWriter;
import java.util.List;

/** What the demo does with a running stack, and what it prints. */
record DemoSteps(Samples samples, ApiClient api, InboxClient inbox, PrintWriter out) {
    private static final int NOT_FOUND = 404;

    /** Those of an earlier run are deleted, so that its readers are not mailed again. */
    void saveAlerts() {
        out.printf("%nThe readers save these searches:%n");
        for (JsonNode alert : samples.alerts()) {
            String path = "/api/alerts/" + alert.path("id").asText();
            ApiClient.Answer deleted = api.delete(path);
            if (deleted.status() != NOT_FOUND) {
                deleted.requireSuccess();
            }
            api.put(path, alert).requireSuccess();
            out.printf(
                    "  %-28s%-11s%s%n",
                    alert.path("email").asText(),
                    alert.path("frequency").asText("immediate"),
                    alert.path("query").asText());
        }
    }

    void publishArticles() {
        out.printf("%nThe site publishes:%n");
        for (JsonNode article : samples.articles()) {
            api.post("/api/articles", article).requireSuccess();
            out.printf(
                    "  %-10s%s%n",
                    article.path("category").asText(), article.path("title").asText());
        }
    }

    /** Each article of the digest causes one of these too, so when they are here, the digest's window is filled. */
    void showImmediateMails() {
        out.printf("%nThese mails arrive at once:%n");
        for (Mail mail : inbox.await(samples.readers(), Samples.IMMEDIATE_MAILS)) {
            out.printf("  %-28s%s%n", mail.to(), mail.subject());
        }
        out.printf(
                "%nThe central bank's story matches two alerts of one reader, who gets one mail. The lenders' story%n"
                        + "has \"interest rate\" too, but -mortgage keeps it out. The library's matches nobody.%n");
    }

    void showDigest() {
        Mail digest = inbox.await(samples.digestReader(), 1).get(0);
        out.printf("%nThe hour has ended, and its digest arrives:%n  %-28s%s%n", digest.to(), digest.subject());
        listedTitles(digest).forEach(title -> out.printf("  %-28s- %s%n", "", title));
    }

    private List<String> listedTitles(Mail mail) {
        return samples.articles().stream()
                .map(article -> article.path("title").asText())
                .filter(mail.text()::contains)
                .toList();
    }
}

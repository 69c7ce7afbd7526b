package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.system.WebhookReceiver.Hook;
import dev.tipoff.system.chat.ChatStandIn;
import dev.tipoff.system.chat.ChatStandIn.Post;
import dev.tipoff.system.chat.ChatStandIn.Response;
import dev.tipoff.system.chat.NtfyStandIn;
import dev.tipoff.system.chat.SlackStandIn;
import dev.tipoff.system.chat.TeamsStandIn;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Subscription;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Slack, Teams and ntfy, each as a stand-in on loopback. */
class ChatScenarios extends StartedInstall {
    private record ChatAlert(
            String subscriberId,
            String name,
            String query,
            String frequency,
            String webhookUrl,
            String webhookFormat) {}

    private record Chat(Reader reader, ChatStandIn service, Hook hook) {
        ChatAlert alert(String name, String query, String frequency) {
            return new ChatAlert(reader.id(), name, query, frequency, hook.url(), service.format());
        }

        Post onlyPost() {
            assertThat(service.faults()).as(service.format()).isEmpty();
            assertThat(service.posts()).as(service.format()).hasSize(1);
            return service.posts().get(0);
        }
    }

    private static final String MARKUP = "<!channel> @here <@U1> *b* **b** [x](https://e.example) <at>All</at> "
            + "{{DATE(2026-01-05T09:00:00Z)}} &amp; =?UTF-8?B?eA==?=";

    private WebhookReceiver receiver;

    @BeforeAll
    void listen() throws IOException {
        receiver = new WebhookReceiver();
    }

    @AfterAll
    void stopListening() {
        receiver.close();
    }

    @Test
    void textStaysTextInEveryServiceAndItsNotification() {
        String word = Reader.newWord();
        List<Chat> chats = ofEachService(word);
        chats.forEach(chat -> add(chat.alert("<!here> <at>x</at> _n_", word, "immediate")));

        deliver(List.of(ArticleRequest.of("markup-" + word, "地震 " + MARKUP, word + " " + MARKUP)
                .at("https://example.org/é|<!here>?q={{a}}")));

        for (Chat chat : chats) {
            Post post = chat.onlyPost();
            assertThat(post.text()).contains("地震 " + MARKUP, word + " " + MARKUP, "Your alert: <!here> <at>x</at> _n_");
            assertThat(post.notification()).isEqualTo(chat.service() instanceof TeamsStandIn ? "" : "地震 " + MARKUP);
            assertThat(post.links()).containsExactly("https://example.org/%C3%A9%7C%3C!here%3E?q=%7B%7Ba%7D%7D");
            assertThat(reasons(chat.reader())).containsExactly("sent");
        }
    }

    @Test
    void anArticleWithHugePartsFitsEveryService() {
        String word = Reader.newWord();
        List<Chat> chats = ofEachService(word);
        chats.forEach(chat -> add(chat.alert("😀".repeat(200), word, "immediate")));
        String url = "https://example.org/" + "a".repeat(2900);

        deliver(List.of(ArticleRequest.of("huge-" + word, "😀".repeat(5000), word + " " + "😀".repeat(5000))
                .at(url)));

        assertThat(chats).allSatisfy(chat -> assertThat(chat.onlyPost().links()).containsExactly(url));
    }

    @Test
    void aDigestListsWhatIsOnRecordAndCountsAndLinksTheRest() {
        String word = Reader.newWord();
        List<Chat> chats = ofEachService(word);
        chats.forEach(chat -> add(chat.alert("Everything", word, "hourly")));
        Chat crowded = chat(Reader.alone(), new NtfyStandIn());
        List<ArticleRequest> articles = IntStream.range(0, 30)
                .mapToObj(n -> ArticleRequest.of(
                                word + "-" + n,
                                "Report " + n + " is out",
                                word + " " + word + "n" + n + " more".repeat(60))
                        .at("https://example.org/" + n + "/" + "long".repeat(200)))
                .toList();
        api.postLines(
                "/alerts",
                IntStream.range(0, 30)
                        .mapToObj(n -> crowded.alert("Alert " + n, word + "n" + n, "hourly"))
                        .toList());
        deliver(articles);

        drainOnceEnded(UtcWindow.hourAt(morning));

        for (Chat chat : chats) {
            int listed = assertListsWhatIsOnRecord(chat, articles);
            Post post = chat.onlyPost();
            assertThat(post.text()).contains("30 new articles", "and " + (30 - listed) + " more");
            assertThat(open(post.links().get(listed)).select(".stories li")).hasSize(30);
        }
        int listed = assertListsWhatIsOnRecord(crowded, articles);
        assertThat(crowded.onlyPost().text()).contains((30 - listed) + " more matches of " + (30 - listed) + " alerts");
        List<String> toEachAlert = open(crowded.onlyPost().links().get(listed))
                .select(".stories a")
                .eachAttr("abs:href");
        assertThat(toEachAlert.stream()
                        .map(link -> open(link).select(".stories h3").text()))
                .containsExactlyInAnyOrderElementsOf(
                        articles.stream().map(ArticleRequest::title).toList());
    }

    @Test
    void aCrowdKeepsToTheRateWithNoFailureAndHoldsUpNoOtherWebhook() {
        String word = Reader.newWord();
        SlackStandIn slack = new SlackStandIn();
        Hook channel = receiver.chatHook(slack);
        List<Reader> readers = Reader.crowd(2 * ATTEMPTS, word);
        readers.forEach(reader -> add(new Chat(reader, slack, channel).alert("All", word, "immediate")));
        Chat other = chat(Reader.alone(), new SlackStandIn());
        add(other.alert("Other", other.reader().word(), "immediate"));

        api.publish(Reader.story(word));
        eventually().until(() -> !slack.posts().isEmpty());
        api.publish(other.reader().story());
        eventually().until(() -> !other.service().posts().isEmpty());

        assertThat(slack.posts()).hasSizeLessThan(readers.size());
        kafka.awaitIdle(Subscription.OF_WEBHOOKS, Duration.ofMinutes(3));
        assertThat(slack.faults()).isEmpty();
        assertThat(slack.posts()).hasSameSizeAs(readers);
        assertThat(readers).allSatisfy(reader -> assertThat(reasons(reader)).containsExactly("sent"));
    }

    @Test
    void eachServicesAnswersAreUnderstood() {
        String word = Reader.newWord();
        String connectorFailed =
                "Webhook message delivery failed with error: Microsoft Teams endpoint returned HTTP error ";
        Chat throttled = answering(word, new SlackStandIn(), ATTEMPTS, new Response(429, "rate_limited", 1));
        Chat removed = answering(word, new SlackStandIn(), 1, new Response(404, "no_service"));
        Chat archived = answering(word, new SlackStandIn(), 1, new Response(410, "channel_is_archived"));
        Chat busyConnector = answering(word, new TeamsStandIn(), 1, new Response(200, connectorFailed + 429));
        Chat failingConnector = answering(word, new TeamsStandIn(), ATTEMPTS, new Response(200, connectorFailed + 413));

        deliver(List.of(Reader.story(word)));

        assertThat(reasons(throttled.reader())).hasSize(ATTEMPTS + 1).startsWith("sent");
        assertThat(api.deliveries(removed.reader().id()))
                .map(delivery -> delivery.reason() + ": " + delivery.detail())
                .containsExactly("retries-used-up: status 404: no_service");
        assertThat(reasons(archived.reader())).containsExactly("webhook-gone");
        assertThat(reasons(busyConnector.reader())).containsExactly("sent", "webhook-failed");
        assertThat(reasons(failingConnector.reader())).hasSize(ATTEMPTS).startsWith("retries-used-up");
    }

    @Test
    void alertsThatShareAUrlGiveOneMessageInTheChatsFormatAndTheSubscribersLanguage() {
        Chat chat = chat(Reader.alone(), new SlackStandIn());
        Reader reader = chat.reader();
        api.call(
                "POST",
                "/alerts",
                Map.of(
                        "subscriberId", reader.id(),
                        "locale", "de",
                        "name", "Ohne Format",
                        "query", reader.word(),
                        "webhookUrl", chat.hook().url()));
        add(chat.alert("Mit Format", reader.word() + " news", "immediate"));

        deliver(List.of(reader.story()));

        assertThat(chat.onlyPost().text()).contains("Ihre Suchagenten:", "Ohne Format", "Mit Format");
    }

    @Test
    void aTestShowsAMarkedSampleAndGivesTheServicesWords() {
        for (Chat chat : ofEachService(Reader.newWord())) {
            String test = "/alerts/"
                    + add(chat.alert("Desk", chat.reader().word(), "daily")).id() + "/test";
            chat.service().script(List.of(new Response(403, "invalid_token")));

            assertThat(api.call("POST", test, Map.of()))
                    .contains("\"accepted\":false,\"status\":403,\"answer\":\"invalid_token\"");
            assertThat(api.call("POST", test, Map.of())).contains("\"accepted\":true,\"status\":20");

            assertThat(chat.onlyPost().text()).contains("Test message from", "Your alert: Desk");
            assertThat(reasons(chat.reader())).isEmpty();
        }
    }

    @Test
    void testsKeepToTheRateToo() {
        Chat chat = chat(Reader.alone(), new SlackStandIn());
        String test = "/alerts/"
                + add(chat.alert("Desk", chat.reader().word(), "daily")).id() + "/test";
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest request = api.request(test).POST(BodyPublishers.noBody()).build();

        List<CompletableFuture<HttpResponse<Void>>> answers = Stream.generate(
                        () -> client.sendAsync(request, BodyHandlers.discarding()))
                .limit(20)
                .toList();

        assertThat(answers).map(answer -> answer.join().statusCode()).containsOnly(200, 429);
        assertThat(chat.service().faults()).isEmpty();
    }

    /** Gives how many that are. */
    private int assertListsWhatIsOnRecord(Chat chat, List<ArticleRequest> articles) {
        eventually().until(() -> reasons(chat.reader()).contains("sent"));
        Post post = chat.onlyPost();
        List<String> shown = articles.stream()
                .filter(article ->
                        post.text().contains(article.title()) && post.links().contains(article.url()))
                .map(ArticleRequest::id)
                .toList();
        assertThat(onRecord(chat, "sent")).hasSizeBetween(2, 19).containsExactlyInAnyOrderElementsOf(shown);
        assertThat(onRecord(chat, "only-counted"))
                .hasSize(articles.size() - shown.size())
                .doesNotContainAnyElementsOf(shown);
        return shown.size();
    }

    private List<String> onRecord(Chat chat, String reason) {
        return api.deliveries(chat.reader().id()).stream()
                .filter(delivery -> delivery.reason().equals(reason))
                .flatMap(delivery -> delivery.articleIds().stream())
                .toList();
    }

    private Chat answering(String word, ChatStandIn service, int times, Response response) {
        Chat chat = chat(Reader.following(word), service);
        service.script(Collections.nCopies(times, response));
        add(chat.alert("Desk", word, "immediate"));
        return chat;
    }

    private List<Chat> ofEachService(String word) {
        return Stream.of(new SlackStandIn(), new TeamsStandIn(), new NtfyStandIn())
                .map(service -> chat(Reader.following(word), service))
                .toList();
    }

    private Chat chat(Reader reader, ChatStandIn service) {
        return new Chat(reader, service, receiver.chatHook(service));
    }

    private Api.SavedAlert add(ChatAlert alert) {
        return Json.read(api.call("POST", "/alerts", alert), Api.SavedAlert.class);
    }

    private void deliver(List<ArticleRequest> articles) {
        publish(articles.toArray(ArticleRequest[]::new));
        kafka.awaitIdle(Subscription.OF_WEBHOOKS, Duration.ofMinutes(3));
    }

    private static Document open(String link) {
        return Jsoup.parse(Http.body(Http.to(link)), link);
    }
}

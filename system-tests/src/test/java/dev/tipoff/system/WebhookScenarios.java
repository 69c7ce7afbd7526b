package dev.tipoff.system;

import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.tipoff.system.WebhookReceiver.Call;
import dev.tipoff.system.WebhookReceiver.Hook;
import dev.tipoff.system.client.Api;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Subscription;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WebhookScenarios extends StartedInstall {
    private record HookAlert(String subscriberId, String query, String frequency, String webhookUrl) {}

    private WebhookReceiver receiver;

    @BeforeAll
    void startReceiver() throws IOException {
        receiver = new WebhookReceiver();
    }

    @AfterAll
    void stopReceiver() {
        receiver.close();
    }

    @Test
    void aStandardLibraryVerifiesACallWithItsOwnSecretAlone() throws Exception {
        Reader reader = Reader.alone();
        Hook hook = receiver.hook();
        Api.SavedAlert alert = add(reader, "immediate", hook);
        ArticleRequest article = ArticleRequest.of(
                        "signed", "Café <b>\"ouvert\"</b> 地震", "😀 News of " + reader.word() + ".")
                .at("https://example.org/signed");

        deliver(article);

        assertThat(hook.calls()).hasSize(1);
        Call call = hook.calls().get(0);
        new Webhook(secret(hook)).verify(call.body(), lowerCase(call));
        assertThatThrownBy(() -> new Webhook(secret(receiver.hook())).verify(call.body(), lowerCase(call)))
                .isInstanceOf(WebhookVerificationException.class);
        JsonNode json = call.json();
        assertThat(json.path("type").asText()).isEqualTo("alert.match");
        assertThat(json.at("/data/subscriberId").asText()).isEqualTo(reader.id());
        assertThat(json.at("/data/alerts/0/id").asText()).isEqualTo(alert.id());
        assertThat(json.at("/data/articles/0/title").asText()).isEqualTo(article.title());
        assertThat(json.at("/data/articles/0/url").asText()).isEqualTo(article.url());
        assertThat(json.at("/data/articles/0/highlights/0/start").asInt()).isEqualTo(10);
    }

    @Test
    void aFieldWithoutAValueIsLeftOut() {
        Reader reader = Reader.alone();
        Hook hook = receiver.hook();
        add(reader, "immediate", hook);

        deliver(reader.story());

        JsonNode data = hook.calls().get(0).json().path("data");
        assertThat(data.fieldNames()).toIterable().containsExactly("subscriberId", "frequency", "alerts", "articles");
        assertThat(data.at("/alerts/0").fieldNames()).toIterable().containsExactly("id", "name", "query", "more");
        assertThat(data.at("/articles/0").fieldNames())
                .toIterable()
                .containsExactly("id", "title", "date", "snippet", "highlights", "alertIds");
    }

    @Test
    void aSampleIsSignedAndMarkedAndLeavesNoTraceEvenAfterA410() throws Exception {
        Reader reader = Reader.alone();
        Hook hook = receiver.hook((earlier, response) -> earlier == 0 ? 204 : 410);
        Api.SavedAlert alert = add(reader, "hourly", hook);

        assertThat(test(alert)).isEqualTo("{\"accepted\":true,\"status\":204,\"answer\":\"\"}");
        assertThat(test(alert))
                .isEqualTo("{\"accepted\":false,\"status\":410,\"answer\":\"\",\"error\":\"status 410\"}");

        Call call = hook.calls().get(0);
        new Webhook(secret(hook)).verify(call.body(), lowerCase(call));
        assertThat(call.json().path("type").asText()).isEqualTo("alert.test");
        assertThat(call.json().at("/data/alerts/0/id").asText()).isEqualTo(alert.id());
        assertThat(hook.calls()).extracting(Call::id).hasSize(2).doesNotHaveDuplicates();
        assertThat(api.alert(alert.id()).status()).isEqualTo("active");
        assertThat(reasons(reader)).isEmpty();
    }

    @Test
    void aTestNamesWhyThereIsNoAnswerAndIsRefusedForMail() throws IOException {
        Reader reader = Reader.alone();
        Api.SavedAlert closed;
        try (WebhookReceiver gone = new WebhookReceiver()) {
            closed = add(reader, "hourly", gone.hook());
        }

        assertThat(test(closed)).startsWith("{\"accepted\":false,\"error\":\"Connection refused");
        assertThatThrownBy(() -> test(api.add(reader.immediate()))).hasMessageContainingAll("400", "goes by mail");
    }

    @Test
    void mailAndEachWebhookAreToldOnceEach() {
        Reader reader = Reader.alone();
        Hook one = receiver.hook();
        Hook other = receiver.hook();
        api.add(reader.immediate());
        add(reader, "immediate", one);
        api.call("POST", "/alerts", new HookAlert(reader.id(), reader.word() + " news", "immediate", one.url()));
        add(reader, "immediate", other);
        ArticleRequest article = reader.story();

        deliver(article);
        deliver(article.withText("Edited", article.body()));

        assertThat(mailsTo(reader)).hasSize(1);
        assertThat(one.calls())
                .singleElement()
                .satisfies(call -> assertThat(call.json().at("/data/alerts")).hasSize(2));
        assertThat(other.calls())
                .singleElement()
                .satisfies(call ->
                        assertThat(call.id()).isNotEqualTo(one.calls().get(0).id()));
    }

    @Test
    void aFailedCallComesAgainUnderItsId() {
        Reader reader = Reader.alone();
        Hook hook = receiver.hook((earlier, response) -> earlier < 2 ? 503 : 200);
        add(reader, "immediate", hook);

        deliver(reader.story());

        assertThat(hook.calls())
                .extracting(Call::id)
                .hasSize(3)
                .containsOnly(hook.calls().get(0).id());
        assertThat(reasons(reader)).containsExactly("sent", "webhook-failed", "webhook-failed");
    }

    @Test
    void aCallWaitsUntilTheDateThatTheReceiverAsksFor() {
        Reader reader = Reader.alone();
        List<Instant> times = new CopyOnWriteArrayList<>();
        Hook hook = receiver.hook((earlier, response) -> {
            Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
            times.add(now);
            response.set(
                    "Retry-After", RFC_1123_DATE_TIME.format(now.plusSeconds(6).atOffset(ZoneOffset.UTC)));
            return earlier == 0 ? 429 : 200;
        });
        add(reader, "immediate", hook);

        deliver(reader.story());

        assertThat(reasons(reader)).containsExactly("sent", "webhook-failed");
        assertThat(times.get(1)).isAfterOrEqualTo(times.get(0).plusSeconds(6));
    }

    @Test
    void aRedirectIsNotFollowedAndEndsAsADeadLetter() {
        Reader reader = Reader.alone();
        Hook elsewhere = receiver.hook();
        add(reader, "immediate", receiver.hook((earlier, response) -> {
            response.set("Location", elsewhere.url());
            return 307;
        }));

        deliver(reader.story());

        assertThat(elsewhere.calls()).isEmpty();
        assertThat(api.deliveries(reader.id()).get(0))
                .extracting(Api.Delivery::reason, Api.Delivery::detail)
                .containsExactly("retries-used-up", "status 307, and redirects are not followed");
        assertThat(kafka.read("delivery-dead-letter"))
                .anyMatch(letter -> letter.key().equals(reader.id()));
    }

    @Test
    void aFailureIsOnRecordWithTheStartOfTheAnswerOnOneLine() {
        Reader wordy = Reader.alone();
        Reader stalling = Reader.following(wordy.word());
        add(wordy, "immediate", receiver.failingHook("Unknown\r\nchannel é " + "x".repeat(100_000), false));
        add(stalling, "immediate", receiver.failingHook("Busy", true));

        deliver(wordy.story());

        assertThat(api.deliveries(wordy.id()))
                .map(Api.Delivery::detail)
                .containsOnly("status 500: Unknown channel é " + "x".repeat(181) + "…");
        assertThat(api.deliveries(stalling.id())).map(Api.Delivery::detail).containsOnly("status 500: Busy");
    }

    @Test
    void a410StopsThatWebhookAndNoMail() {
        Reader reader = Reader.alone();
        Hook hook = receiver.hook((earlier, response) -> 410);
        Api.SavedAlert gone = add(reader, "immediate", hook);
        api.add(reader.immediate());

        deliver(reader.story());
        deliver(reader.story());

        assertThat(hook.calls()).hasSize(1);
        assertThat(api.alert(gone.id()).status()).isEqualTo("unsubscribed");
        assertThat(reasons(reader)).contains("webhook-gone");
        assertThat(mailsTo(reader)).hasSize(2);
    }

    @Test
    void aHangingWebhookDelaysNoMailAndNoOtherWebhook() {
        Reader reader = Reader.alone();
        CountDownLatch release = new CountDownLatch(1);
        Hook hanging = receiver.hook((earlier, response) -> {
            release.await();
            return 200;
        });
        Hook healthy = receiver.hook();
        add(reader, "immediate", hanging);
        add(reader, "immediate", healthy);
        api.add(reader.immediate());

        api.publishAll(Reader.stories(8, reader.word()));
        eventually().until(() -> hanging.calls().size() == 8);
        api.publish(reader.story());
        eventually().until(() -> mailsTo(reader).size() == 9 && healthy.calls().size() == 9);

        assertThat(hanging.calls()).as("calls, none of which has been answered").hasSize(8);
        release.countDown();
        kafka.awaitIdle(Subscription.OF_WEBHOOKS, Duration.ofMinutes(3));
        assertThat(hanging.calls()).extracting(Call::id).hasSize(9).doesNotHaveDuplicates();
    }

    @Test
    void aRestrictedBodyIsNotSent() {
        Reader reader = Reader.alone();
        Hook hook = receiver.hook();
        add(reader, "immediate", hook);

        kafka.produce("news", "paid", """
                {"id": "paid", "title": "For members", "body": "Hidden %s", "summary": "In short", "restricted": true}""".formatted(reader.word()));
        kafka.awaitIdle(Subscription.OF_WEBHOOKS, Duration.ofMinutes(3));

        assertThat(hook.calls())
                .singleElement()
                .extracting(Call::body)
                .asString()
                .contains("In short")
                .doesNotContain("Hidden");
    }

    @Test
    void aDigestIsOneCallBesideTheMail() {
        Reader reader = Reader.alone();
        Hook hook = receiver.hook();
        add(reader, "hourly", hook);
        api.add(reader.hourly());
        List<ArticleRequest> articles = Reader.stories(3, reader.word());
        deliver(articles.toArray(ArticleRequest[]::new));
        assertThat(hook.calls()).isEmpty();

        drainOnceEnded(UtcWindow.hourAt(morning));

        eventually().until(() -> !hook.calls().isEmpty());

        JsonNode digest = hook.calls().get(0).json();
        assertThat(digest.path("type").asText()).isEqualTo("alert.digest");
        assertThat(digest.at("/data/articles").findValuesAsText("id"))
                .containsExactlyInAnyOrderElementsOf(
                        articles.stream().map(ArticleRequest::id).toList());
        assertThat(onlyMailTo(reader).subject()).contains("3 new articles");
    }

    @Test
    void aQueuedMatchFollowsItsAlertToANewUrl() {
        Reader reader = Reader.alone();
        Hook fresh = receiver.hook();
        CountDownLatch moved = new CountDownLatch(1);
        Hook old = receiver.hook((earlier, response) -> {
            moved.await();
            return 500;
        });
        Api.SavedAlert alert = add(reader, "immediate", old);

        api.publish(reader.story());
        eventually().until(() -> old.calls().size() == 1);
        api.change(alert.id(), "webhookUrl", fresh.url());
        moved.countDown();
        kafka.awaitIdle(Subscription.OF_WEBHOOKS, Duration.ofMinutes(3));

        assertThat(old.calls()).hasSize(1);
        assertThat(reasons(reader)).containsExactlyInAnyOrder("sent", "redirected", "webhook-failed");
        assertThat(fresh.calls()).hasSize(1);
    }

    @Test
    void loopbackIsRefusedWithoutTheSetting() {
        Reader reader = Reader.alone();
        Hook hook = receiver.hook();
        Api.SavedAlert alert = add(reader, "immediate", hook);
        String setting = "tipoff.webhooks.allowed-networks";
        String allowed = install.setting(setting);
        install.unset(setting);
        try {
            notifier.restart().ready();

            api.publish(reader.story());

            eventually().until(() -> reasons(reader).contains("webhook-failed"));
            assertThat(api.deliveries(reader.id()).get(0).detail()).contains("not a public address");
            assertThat(test(alert)).contains("not a public address");
            assertThat(hook.calls()).isEmpty();
            assertThatThrownBy(() -> add(Reader.alone(), "immediate", hook)).hasMessageContainingAll("400", setting);
        } finally {
            install.set(setting, allowed);
            notifier.restart().ready();
        }
    }

    private Api.SavedAlert add(Reader reader, String frequency, Hook hook) {
        return Json.read(
                api.call("POST", "/alerts", new HookAlert(reader.id(), reader.word(), frequency, hook.url())),
                Api.SavedAlert.class);
    }

    private void deliver(ArticleRequest... articles) {
        publish(articles);
        kafka.awaitIdle(Subscription.OF_WEBHOOKS, Duration.ofMinutes(3));
    }

    private String test(Api.SavedAlert alert) {
        return api.call("POST", "/alerts/" + alert.id() + "/test", Map.of());
    }

    private String secret(Hook hook) {
        return Json.read(api.call("POST", "/webhooks/secret", Map.of("webhookUrl", hook.url())), JsonNode.class)
                .path("secret")
                .asText();
    }

    private static Map<String, List<String>> lowerCase(Call call) {
        return call.headers().entrySet().stream()
                .collect(Collectors.toMap(header -> header.getKey().toLowerCase(Locale.ROOT), Map.Entry::getValue));
    }
}

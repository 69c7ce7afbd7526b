package dev.tipoff.system.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.ServerAddresses;
import dev.tipoff.system.install.Service;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionFactory;
import org.jsoup.Jsoup;

/** A branded install with a month of stories, and the ways to reach it without a browser. */
final class BrandedInstall implements AutoCloseable {

    record Links(String subscribe, String manage, String badge) {}

    static final String NAME = "The Example Courier";
    static final String POSTAL_ADDRESS = "1 Example Street, Exampleton";
    static final int MAILS_PER_ADDRESS = 3;
    static final int MAILS_PER_CLIENT = 12;

    private static final List<List<String>> LATEST = List.of(
            List.of(
                    "Council backs a second flood barrier for the old town",
                    "The barrier would protect 4,000 homes from the kind of flood that closed the river quarter last spring."),
            List.of(
                    "Insurers raise premiums along the river",
                    "Households on the flood plain will pay a fifth more from March, the insurers' association said."),
            List.of(
                    "Volunteers fill 12,000 sandbags in a weekend",
                    "With a flood warning in force until Tuesday, the fire brigade had asked for help at three depots."),
            List.of(
                    "What the new hazard map means for your street",
                    "Look up your address to see how deep a once-in-a-century flood would stand at your door."));

    final Inbox inbox = Inbox.start();
    final Install install;
    Service notifier;
    private final AtomicInteger clients = new AtomicInteger();

    BrandedInstall(String name) {
        install = new Install(name, ServerAddresses.forTests(), inbox.port());
    }

    /** The clock starts just after a full hour, so no window ends by accident. */
    void open() throws IOException {
        install.clockAt(Instant.now()
                        .truncatedTo(ChronoUnit.DAYS)
                        .minus(Duration.ofDays(1))
                        .plus(Duration.parse("PT10H1M")))
                .set("tipoff.pages.subscribe", "true")
                .set("tipoff.pages.proxies", "1")
                .set("tipoff.pages.link-lifetime", "9m")
                .set("tipoff.pages.mails-per-address", String.valueOf(MAILS_PER_ADDRESS))
                .set("tipoff.pages.mails-per-client", String.valueOf(MAILS_PER_CLIENT))
                .set("tipoff.brand.name", NAME)
                .set("tipoff.brand.color", "#0f766e")
                .set("tipoff.brand.postal-address", POSTAL_ADDRESS)
                .set("tipoff.brand.privacy-url", "https://example.org/privacy")
                .set(
                        "tipoff.brand.folder",
                        folder(
                                "brand",
                                Map.of(
                                        "words.properties",
                                        "link_title=Ihre <Meldungen> für heute",
                                        "mail/digest-subject.txt",
                                        "{brand.name}: {digest.summary}",
                                        "mail/digets.txt",
                                        "Misnamed",
                                        "assets/fonts/serif.woff2",
                                        "A font",
                                        "assets/logo.svg",
                                        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>")))
                .set("mp.messaging.connector.smallrye-kafka.auto.commit.interval.ms", "100");
        notifier = install.startNotifier();
        Service.awaitReady(notifier, install.startPercolator());
        publishArchive();
    }

    String folder(String name, Map<String, String> files) throws IOException {
        Path root = install.folder().resolve(name).toAbsolutePath();
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.createDirectories(root.resolve(file.getKey()).getParent());
            Files.writeString(root.resolve(file.getKey()), file.getValue());
        }
        return root.toString();
    }

    String url(String path) {
        return install.publicUrl() + path;
    }

    /** Returns once all that follows from them, short of a digest, has happened. */
    void publish(Object... articles) {
        api("POST", "/articles", List.of(articles));
        install.kafka().awaitIdle();
    }

    JsonNode api(String method, String path, Object body) {
        return Json.read(
                Http.body(request(path).method(method, HttpRequest.BodyPublishers.ofString(Json.write(body)))),
                JsonNode.class);
    }

    HttpRequest.Builder request(String path) {
        return Http.to(url("/api" + path))
                .header("Authorization", "Bearer " + install.api().key());
    }

    Links links(String subscriberId) {
        return Json.read(
                api("POST", "/subscribers/" + subscriberId + "/links", Map.of()).toString(), Links.class);
    }

    /** The alerts of an address, as the API shows them. */
    List<JsonNode> alertsOf(String email) {
        return Json.read(Http.body(request("/alerts?limit=1000")), JsonNode.class)
                .path("items")
                .valueStream()
                .filter(alert -> alert.path("email").asText().equals(email))
                .toList();
    }

    List<String> statusesOf(String email) {
        return alertsOf(email).stream()
                .map(alert -> alert.path("status").asText())
                .toList();
    }

    /** Waits for an address's mail of this number, from 1. */
    ReceivedMail mail(String email, int number) {
        return soon().until(() -> inbox.mailsTo(email), mails -> mails.size() >= number)
                .get(number - 1);
    }

    static ConditionFactory soon() {
        return await().pollDelay(Duration.ZERO).atMost(Duration.ofMinutes(1));
    }

    /** The first link of this kind, which both parts of the mail must have. */
    static String link(ReceivedMail mail, String kind) {
        Matcher link = Pattern.compile("http://\\S+/" + kind + "/\\S+").matcher(mail.text());
        assertThat(link.find()).as("a %s link in %s", kind, mail.text()).isTrue();
        assertThat(mail.html()).contains('"' + link.group() + '"');
        return link.group();
    }

    /** Submits a form, each time from another client. */
    HttpResponse<String> post(String url, Map<String, String> fields) {
        return Http.send(form(url, fields).header("X-Forwarded-For", "2001:db8:" + clients.incrementAndGet() + "::1"));
    }

    static HttpRequest.Builder form(String url, Map<String, String> fields) {
        String body = fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        return Http.to(url)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    HttpResponse<String> subscribe(String email, String query) {
        return post(url("/subscribe"), Map.of("email", email, "query", query));
    }

    static HttpResponse<String> get(String url) {
        return Http.send(Http.to(url));
    }

    /** Sends the digests of the hour that is open, with the runner's clock just after it. */
    void drainThisHour() {
        Instant end = install.now().truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(1));
        Run.Result drained = install.runner(
                        Map.of(
                                "tipoff.clock.offset",
                                Duration.between(Instant.now(), end.plusSeconds(60))
                                        .toString()),
                        "drain",
                        install.prefix() + "hourly_" + end.toEpochMilli())
                .finish();
        assertThat(drained.exitCode()).as(drained.output()).isZero();
    }

    JsonNode read(String path) {
        return Json.read(Http.body(request(path)), JsonNode.class);
    }

    /** Gives the alert's id. */
    String save(Map<String, String> alert) {
        return api("POST", "/alerts", alert).path("id").asText();
    }

    /** A manage link as a mail has it. */
    String mailedLink(String email) {
        int before = inbox.mailsTo(email).size();
        post(url("/manage"), Map.of("email", email));
        return link(mail(email, before + 1), "manage");
    }

    /** The text of the page that a form's answer leads to. */
    String textAfter(String url, Map<String, String> fields) {
        HttpResponse<String> answer = post(url, fields);
        return Jsoup.parse(answer.headers()
                        .firstValue("Location")
                        .map(path ->
                                get(URI.create(url).resolve(path).toString()).body())
                        .orElse(answer.body()))
                .text();
    }

    @Override
    public void close() {
        inbox.close();
        install.close();
    }

    private void publishArchive() {
        Random random = new Random(6);
        List<Map<String, Object>> archive = new ArrayList<>();
        for (int day = 1; day < 30; day++) {
            for (int left = 1 + random.nextInt(6) + Math.max(0, 15 - 3 * Math.abs(day - 8)); left > 0; left--) {
                archive.add(
                        archived(archive.size(), "River levels", "The flood gauge was read.", Duration.ofDays(day)));
            }
        }
        for (int i = 0; i < LATEST.size(); i++) {
            archive.add(archived(
                    archive.size(), LATEST.get(i).get(0), LATEST.get(i).get(1), Duration.ofMinutes(19 + 47L * i)));
        }
        publish(archive.toArray());
        soon().until(() -> get(url("/subscribe?q=flood")).body().contains(archive.size() + " matches"));
    }

    private Map<String, Object> archived(int id, String title, String body, Duration age) {
        return Map.of(
                "id",
                id,
                "title",
                title,
                "body",
                body,
                "source",
                "Courier",
                "url",
                "https://example.org/" + id,
                "publishedDate",
                install.now().minus(age),
                "silent",
                true);
    }
}

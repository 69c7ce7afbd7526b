package dev.tipoff.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.servers.inbox.ReceivedMail;
import dev.tipoff.servers.testing.TestServers;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Service;
import java.net.http.HttpRequest.BodyPublishers;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Alerts that match far more than a digest lists. */
class BroadAlertScenarios extends ScenarioInstall {
    private static final int SATURATION = 40;
    private static final int LISTED = 20;
    private static final Pattern TITLE = Pattern.compile("Report \\d+ is out");

    /** A record of a window's topic. */
    record Match(String type, String subscriberId, String articleId, List<String> alertIds, Instant at) {}

    private Service percolator;

    @BeforeAll
    void start() {
        install.clockAt(morning).set("tipoff.digest.saturation", String.valueOf(SATURATION));
        percolator = install.startPercolator();
        Service.awaitReady(percolator, install.startNotifier());
    }

    @Test
    void aSaturatedAlertIsSkippedUntilItsWindowEndsAndItsDigestIsStillRight() {
        UtcWindow hour = UtcWindow.hourAt(install.now());
        Reader reader = Reader.alone();
        List<ArticleRequest> articles = saturate(reader);
        // The mark counts from the index's next refresh, which is within a second.
        eventually().atMost(Duration.ofSeconds(20)).until(() -> {
            long before = kafka.size(hour.topic());
            ArticleRequest probe = reader.story();
            articles.add(probe);
            publish(probe);
            return kafka.size(hour.topic()) == before;
        });
        long queued = kafka.size(hour.topic());
        List<ArticleRequest> skipped = Reader.stories(30, reader.word());
        articles.addAll(skipped);

        publish(skipped.toArray(ArticleRequest[]::new));
        assertThat(kafka.size(hour.topic())).as("records in the window").isEqualTo(queued);
        drainOnceEnded(hour);

        ReceivedMail digest = onlyMailTo(reader);
        assertThat(digest.subject()).contains(": " + articles.size() + " new articles");
        assertThat(titlesIn(digest.text())).hasSize(LISTED).doesNotHaveDuplicates();
        String more = digest.text().replaceFirst("(?s).*and " + (articles.size() - LISTED) + " more: (\\S+).*", "$1");
        assertThat(titlesIn(Http.body(Http.to(more)) + Http.body(Http.to(more + "?page=2"))))
                .containsExactlyInAnyOrderElementsOf(
                        articles.stream().map(ArticleRequest::title).toList());

        install.clockAt(hour.end().plus(Duration.ofMinutes(1)));
        percolator.restart().ready();
        ArticleRequest next = reader.story();
        publish(next);
        drainOnceEnded(UtcWindow.hourAt(hour.end()));

        assertThat(mailsTo(reader)).hasSize(2);
        assertThat(titlesIn(mailsTo(reader).get(1).text())).containsExactly(next.title());
    }

    /** One reader's matches are found by searching, as with saturation. The other's are all queued, as without it. */
    @Test
    void aDigestOfFiftyThousandMatchesArrivesOnceUnderAHundredKilobytes() {
        UtcWindow hour = UtcWindow.hourAt(install.now());
        Reader searching = Reader.alone();
        List<ArticleRequest> articles = saturate(searching);
        ArticleRequest model = searching.story();
        publish(model);
        articles.add(model);
        List<ArticleRequest> copies = Reader.stories(50_000 - articles.size(), searching.word());
        storeLike(model, searching.word(), copies);
        articles.addAll(copies);
        Reader queueing = Reader.following(searching.word());
        List<String> alertIds = List.of(api.add(queueing.hourly()).id());
        kafka.produceAll(
                hour.topic(),
                articles.stream()
                        .map(article -> new Match("match", queueing.id(), article.id(), alertIds, install.now()))
                        .toList(),
                Match::subscriberId);

        drainOnceEnded(hour);

        assertThat(Stream.of(searching, queueing).map(this::onlyMailTo)).allSatisfy(digest -> {
            assertThat(digest.raw().length).isLessThan(100_000);
            assertThat(digest.subject()).contains("50,000 new articles");
            assertThat(titlesIn(digest.text())).hasSize(LISTED).doesNotHaveDuplicates();
            assertThat(digest.text()).contains("and 49,980 more");
        });
    }

    private List<ArticleRequest> saturate(Reader reader) {
        api.add(reader.hourly());
        double before = percolator.metric("tipoff_saturations_total");
        List<ArticleRequest> articles = new ArrayList<>(Reader.stories(SATURATION, reader.word()));
        publish(articles.toArray(ArticleRequest[]::new));
        assertThat(percolator.metric("tipoff_saturations_total")).isEqualTo(before + 1);
        return articles;
    }

    /**
     * Writes articles to the index as the percolator wrote the model. For a saturated alert that is all it would do with
     * them, and it would take minutes over it.
     */
    private void storeLike(ArticleRequest model, String word, List<ArticleRequest> articles) {
        String index = "http://" + TestServers.elasticsearch() + "/" + install.prefix() + "tipoff-articles";
        Http.body(Http.to(index + "/_refresh").POST(BodyPublishers.noBody()));
        JsonNode hits = Json.read(Http.body(Http.to(index + "/_search?q=id:" + model.id())), JsonNode.class);
        ObjectNode source = (ObjectNode) hits.requiredAt("/hits/hits/0/_source");
        // A source is stored without its terms.
        source.putObject("terms").put("words", word);
        String stored = source.toString();
        for (int from = 0; from < articles.size(); from += 5000) {
            String lines = articles.subList(from, Math.min(articles.size(), from + 5000)).stream()
                    .map(article -> "{\"index\": {\"_id\": \"" + documentId(article) + "\"}}\n"
                            + stored.replace(model.id(), article.id()).replace(model.title(), article.title()) + "\n")
                    .collect(Collectors.joining());
            assertThat(Http.body(Http.to(index + "/_bulk?filter_path=errors")
                            .header("Content-Type", "application/x-ndjson")
                            .POST(BodyPublishers.ofString(lines))))
                    .isEqualTo("{\"errors\":false}");
        }
    }

    private static String documentId(ArticleRequest article) {
        try {
            byte[] hash =
                    MessageDigest.getInstance("SHA-256").digest(article.id().getBytes(UTF_8));
            return HexFormat.of().formatHex(hash, 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    private static List<String> titlesIn(String text) {
        return TITLE.matcher(text).results().map(MatchResult::group).toList();
    }
}

package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.client.Http;
import dev.tipoff.system.client.Json;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Each program has each dictionary and kind of stemmer, which a native image could lack. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WordScenarios extends ScenarioInstall {
    private static final String CLIENT_ID_PREFIX = "mp.messaging.connector.smallrye-kafka.client-id-prefix";

    private record Word(String language, String query, String text, String marked, Reader atOnce, Reader hourly) {
        Word(String language, String query, String text, String marked) {
            this(language, query, text, marked, Reader.alone(), Reader.alone());
        }
    }

    private record Alert(String subscriberId, String email, String query, String language, String frequency) {}

    private record Article(String id, String title, String summary, String language) {}

    private final List<Word> words = List.of(
            new Word("en", "child", "Children go free.", "Children"),
            new Word("en", "\"bank of england\"", "Ask the Bank of England's staff.", "Bank of England"),
            new Word("de", "Buergermeister", "Von den Bürgermeistern.", "Bürgermeistern"),
            new Word("fr", "hôpital", "Près d'hôpitaux fermés.", "hôpitaux"),
            new Word("es", "ley", "Nuevas leyes.", "leyes"),
            new Word("it", "banca", "Le banche chiudono.", "banche"),
            new Word("pt", "eleição", "As eleições acabaram.", "eleições"),
            new Word("sv", "skola", "Om skolorna.", "skolorna"),
            new Word("pl", "podwyżka", "Koniec podwyżek.", "podwyżek"),
            new Word("ru", "рынок", "Цены на рынке.", "рынке"),
            new Word("tr", "kitap", "Yeni kitaplarından.", "kitaplarından"),
            new Word("ar", "مدرسة", "في المَدْرَسَة", "المَدْرَسَة"),
            new Word("el", "Αθήνα", "Της ΑΘΗΝΑΣ.", "ΑΘΗΝΑΣ"),
            new Word("nl", "verkiezing", "Na de verkiezingen.", "verkiezingen"),
            new Word("ko", "반도체", "시스템반도체는 좋다", "반도체"),
            new Word("ja", "ワクチン", "コロナワクチンを打つ", "ワクチン"),
            new Word("zh", "地震", "发生地震了", "地震"),
            new Word("th", "ข้าว", "ราคาข้าวสูงขึ้น", "ข้าว"),
            new Word("en", "CO2", "Less CO₂ now.", "CO₂"));

    private Service percolator;
    private Service notifier;

    @BeforeAll
    void start() {
        install.clockAt(morning).set("tipoff.immediate.max-per-hour", "0");
        percolator = install.startPercolator();
        notifier = install.startNotifier();
        Service.awaitReady(percolator, notifier);
    }

    @Test
    @Order(1)
    void aWordInASummaryIsFoundAndMarkedByMailDigestAndPreviewInEachLanguage() {
        for (Word word : words) {
            api.postLines(
                    "/alerts", List.of(alert(word, word.atOnce(), "immediate"), alert(word, word.hourly(), "hourly")));
        }

        api.postLines(
                "/articles",
                words.stream()
                        .map(word -> new Article(word.query(), "News", word.text(), word.language()))
                        .toList());
        kafka.awaitIdle();
        drainOnceEnded(UtcWindow.hourAt(morning));

        assertThat(words).allSatisfy(word -> {
            assertThat(List.of(word.atOnce(), word.hourly()))
                    .allSatisfy(
                            reader -> assertThat(Jsoup.parse(onlyMailTo(reader).html())
                                            .select("b")
                                            .text())
                                    .isEqualTo(word.marked()));
            assertThat(marked(Map.of("query", word.query(), "language", word.language())))
                    .isEqualTo(word.marked());
        });
    }

    @Test
    @Order(2)
    void aNewDefaultLanguageReachesStoredAlertsOnceNoOlderServiceRunsAndNoMailIsLostOrRepeated() {
        Reader reader = Reader.following("Haus");
        api.add(reader.immediate());
        publish(ArticleRequest.of("before", "Vorher", "Alte Häuser"));
        percolator.stop();
        notifier.stop();
        install.set("tipoff.language", "de").set(CLIENT_ID_PREFIX, "older-");
        Service older = install.startPercolator().ready();
        kafka.awaitMembers(Subscription.NEWS, 1);
        install.unset(CLIENT_ID_PREFIX);
        notifier.restart().ready();

        eventually()
                .until(() -> Http.send(Http.to(notifier.url() + "/q/health/well"))
                        .body()
                        .contains("no service of an older release"));
        eventually().until(() -> outdated("alerts") > 0);
        percolator.restart().ready();
        older.stop();
        List<String> titles = new ArrayList<>();
        eventually().until(() -> {
            titles.add("Meldung " + titles.size());
            api.publish(ArticleRequest.of("during" + titles.size(), titles.get(titles.size() - 1), "Ein Haus"));
            kafka.awaitIdle(Subscription.NEWS);
            return outdated("alerts") == 0;
        });
        titles.add("Nachher");
        publish(ArticleRequest.of("after", "Nachher", "Neue Häuser"));

        assertThat(subjectsTo(reader)).containsExactlyInAnyOrderElementsOf(titles);
        eventually().until(() -> marked(Map.of("query", "Haus alt")).equals("Alte Häuser"));
    }

    private double outdated(String what) {
        return notifier.metric("tipoff_analysis_outdated", "of=\"" + what + '"');
    }

    private String marked(Map<String, String> preview) {
        return Json.read(api.call("POST", "/preview", preview), JsonNode.class)
                .at("/recent/0/spans")
                .valueStream()
                .filter(span -> span.path("matched").asBoolean())
                .map(span -> span.path("text").asText())
                .collect(Collectors.joining(" "));
    }

    private static Alert alert(Word word, Reader reader, String frequency) {
        return new Alert(reader.id(), reader.email(), word.query(), word.language(), frequency);
    }
}

package dev.tipoff.delivery.channel.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.alert.WebhookFormat;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.QuietHours;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.brand.BuiltInWords;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.channel.CallBody;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.DigestPlan.Item;
import dev.tipoff.messaging.records.DigestPlan.Tally;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.text.Snippet;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ChatFormatTest {
    /** As the services give them, in bytes. */
    private static final Map<WebhookFormat, Integer> LIMITS =
            Map.of(WebhookFormat.SLACK, 13_200, WebhookFormat.TEAMS, 28_000, WebhookFormat.NTFY, 4095);

    private static final List<String> COSTLY = List.of("a", "😀", "\"", "&", "{", "<!", "震", "x ");
    private static final Words ENGLISH = BuiltInWords.in("en");

    /** As long as the longest ids make it. */
    private static final String TO_ALL = "https://alerts.example.org/matches/digest/" + "t".repeat(450);

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "TIPOFF")
    void oneArticleFitsWhateverItHolds(WebhookFormat format) {
        Random random = new Random(17);
        for (int run = 0; run < 100; run++) {
            List<Alert> alerts = IntStream.rangeClosed(0, random.nextInt(30))
                    .mapToObj(n -> alert(n, text(random, 200)))
                    .toList();

            CallBody body = chat(format).write(new ChatArticle(costly(0, random), ZoneOffset.UTC, alerts, ENGLISH));

            assertFits(format, body);
            assertThat(body.text()).contains(format == WebhookFormat.NTFY ? "Your alert" : "#0#");
        }
    }

    /** The composer plans no more than these, and their articles may have been edited to anything by the time of the call. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "TIPOFF")
    void aPlannedDigestListsAllItsArticlesAfterAnyEditAndWithAnyNumberOfAlerts(WebhookFormat format) {
        Random random = new Random(18);
        for (int run = 0; run < 30; run++) {
            int articles = run % 2 == 0 ? ChatFormat.MOST_ARTICLES : 1 + random.nextInt(ChatFormat.MOST_ARTICLES);

            CallBody body = chat(format)
                    .write(digest(
                            articles, 1 + random.nextInt(300), n -> costly(n, random), text(random, 200), ENGLISH));

            assertFits(format, body);
            assertThat(IntStream.range(0, articles))
                    .allSatisfy(n -> assertThat(body.text()).contains("#" + n + "#"));
            assertThat(body.text()).containsAnyOf(TO_ALL, "/matches/alert");
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "TIPOFF")
    void aDigestThatFitsOnlyWithLessDetailAsksToBeCutAndLinksToWhatLostItsLink(WebhookFormat format) {
        IntFunction<Excerpt> longLinks = n -> excerpt(n, "", "https://example.org/" + "a".repeat(1500), "Text");

        CallBody few = chat(format).write(digest(2, 1, longLinks, "Desk", ENGLISH));
        CallBody many = chat(format).write(digest(20, 1, longLinks, "Desk", ENGLISH));

        assertThat(few.fill()).isLessThanOrEqualTo(1);
        assertThat(few.text()).contains("and 3 more", "/matches/alert0").doesNotContain(TO_ALL);
        assertThat(many.fill()).isGreaterThan(1);
        assertThat(many.text()).contains("3 more matches of 1 alert", TO_ALL);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "TIPOFF")
    void aPlanThatWasMadeForOurOwnFormatHasItsSurplusCounted(WebhookFormat format) {
        CallBody body = chat(format).write(digest(200, 1, n -> excerpt(n, "", null, ""), "Desk", ENGLISH));

        assertFits(format, body);
        assertThat(body.fill()).isGreaterThanOrEqualTo(10);
        assertThat(body.text()).contains("#19#", "203 new articles", "183 more").doesNotContain("#20#");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        en | also in 11 outlets | No room for 6 more matches of 2 alerts
        de | auch in 11 Medien  | Kein Platz für 6 weitere Treffer von 2 Suchagenten
        """)
    void aDigestIsInTheReadersLanguageAndNamesOtherOutlets(String language, String outlets, String rest) {
        CallBody body = chat(WebhookFormat.NTFY)
                .write(digest(1, 3, n -> excerpt(n, "", null, ""), "Desk", BuiltInWords.in(language)));

        assertThat(body.text()).contains(outlets, rest);
    }

    @ParameterizedTest
    @CsvSource({"10:00, From your quiet hours", "07:00, Your hourly digest"})
    void aDigestAtTheEndOfQuietHoursSaysSo(LocalTime quietUntil, String title) {
        Schedule schedule = Schedule.immediate().withQuietHours(new QuietHours(LocalTime.of(22, 0), quietUntil));
        ChatDigest digest = digest(
                1,
                1,
                n -> excerpt(n, "", null, ""),
                ENGLISH,
                n -> alert(n, "Desk").with("Desk", schedule));

        assertThat(chat(WebhookFormat.SLACK).write(digest).text())
                .contains("\"" + title + ": 4 new articles for Desk\"", "\"" + title + "\"");
    }

    private static void assertFits(WebhookFormat format, CallBody body) {
        assertThat(body.bytes().length).isLessThanOrEqualTo(LIMITS.getOrDefault(format, 0));
        assertThat(body.text().split("\"rich_text\"", -1).length - 1).isLessThanOrEqualTo(50);
        assertThat(body.headers().values()).allMatch(value -> value.matches("[ -~]+"));
    }

    private static ChatFormat chat(WebhookFormat format) {
        return ChatFormat.of(format).orElseThrow();
    }

    /** The articles are dealt out to the alerts, each of which has three more. */
    private static ChatDigest digest(int articles, int alerts, IntFunction<Excerpt> excerpt, String name, Words words) {
        return digest(articles, alerts, excerpt, words, n -> alert(n, name));
    }

    private static ChatDigest digest(
            int articles, int alerts, IntFunction<Excerpt> excerpt, Words words, IntFunction<Alert> alert) {
        DigestPlan plan = new DigestPlan(
                "desk",
                "hourly_1767607200000",
                0,
                IntStream.range(0, articles)
                        .mapToObj(n -> new Item("article" + n, List.of("alert" + n % alerts), 11))
                        .toList(),
                IntStream.range(0, alerts)
                        .mapToObj(n -> new Tally("alert" + n, 3, Instant.EPOCH, false))
                        .toList(),
                new Destination("webhook:one"));
        return new ChatDigest(
                plan,
                IntStream.range(0, articles)
                        .mapToObj(excerpt)
                        .collect(Collectors.toMap(Excerpt::articleId, one -> one)),
                IntStream.range(0, alerts).mapToObj(alert).collect(Collectors.toMap(Alert::id, one -> one)),
                words,
                new ChatDigest.Pages(tally -> "https://alerts.example.org/matches/" + tally.alertId(), TO_ALL));
    }

    private static Excerpt costly(int n, Random random) {
        return excerpt(n, text(random, 2000), "https://example.org/" + text(random, 4000), text(random, 5000));
    }

    private static Excerpt excerpt(int n, String title, @Nullable String url, String snippet) {
        return new Excerpt(
                "article" + n,
                "#" + n + "#" + title,
                url,
                "Source " + title,
                Instant.EPOCH,
                Snippet.plain(snippet),
                ArticleFields.NONE);
    }

    private static String text(Random random, int longest) {
        return COSTLY.get(random.nextInt(COSTLY.size())).repeat(1 + random.nextInt(longest));
    }

    private static Alert alert(int n, String name) {
        return new Alert(
                "alert" + n,
                "desk",
                QueryText.of("word"),
                name,
                Schedule.hourly(ZoneOffset.UTC),
                AlertStatus.ACTIVE,
                null,
                Instant.EPOCH,
                null,
                AlertOptions.DEFAULT);
    }
}

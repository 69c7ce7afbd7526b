package dev.tipoff.percolator.feeds.items;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.feeds.Feed;
import dev.tipoff.feeds.FeedOptions;
import dev.tipoff.feeds.FeedReader;
import dev.tipoff.feeds.FeedText;
import dev.tipoff.search.feeds.FeedSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FeedChangesTest {

    private static final Instant TOO_OLD = Instant.parse("2025-01-01T00:00:00Z");

    /** A paragraph of {@code item-changes.txt}. */
    record Case(String name, int articles, boolean acrossUpgrade, List<String> polls) {

        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Case> cases() throws IOException {
        String text = Files.readString(Path.of("src/test/resources/item-changes.txt"));
        return Stream.of(text.replaceAll("(?m)^#.*\n", "").strip().split("\n{2,}", -1))
                .map(block -> {
                    String[] head = block.lines().findFirst().orElseThrow().split(": ", 2);
                    return new Case(
                            head[1],
                            Integer.parseInt(head[0].replace("*", "")),
                            head[0].endsWith("*"),
                            block.lines().skip(1).toList());
                });
    }

    static Stream<Case> casesAcrossUpgrade() throws IOException {
        return cases().filter(Case::acrossUpgrade);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachArticleGetsOneId(Case polls) {
        assertThat(idsOver(polls.polls(), false)).hasSize(polls.articles());
    }

    @ParameterizedTest
    @MethodSource("casesAcrossUpgrade")
    void alsoWhereItWasStoredWithoutAFingerprint(Case polls) {
        assertThat(idsOver(polls.polls(), true)).hasSize(polls.articles());
    }

    @Test
    void onlyWhatIsNewOrEditedIsPublished() {
        FeedChanges first = changes(List.of(), "|/a|A||5 + |/b|B||5");
        FeedChanges second = changes(first.items(), "|/c|C||5 + |/a|A, mended||5");
        FeedChanges third = changes(second.items(), "|/b|B||5 + |/c|C||6");

        assertThat(second.articles()).map(Article::title).containsExactly("C", "A, mended");
        assertThat(second.articles().get(1).id()).isEqualTo("desk:https://example.org/a");
        assertThat(third.articles()).isEmpty();
    }

    @Test
    void anItemKeepsItsIdWhileOthersWithItsLinkComeAndGo() {
        FeedChanges first = changes(List.of(), "|/live|A||5");
        FeedChanges second = changes(first.items(), "|/live|B||5 + |/live|A||5");

        assertThat(second.articles()).map(Article::title).containsExactly("B");
        assertThat(second.articles().get(0).id())
                .isNotEqualTo(first.articles().get(0).id());
        assertThat(changes(second.items(), "|/live|B||5").articles()).isEmpty();
    }

    @Test
    void anItemWhoseLinkHasChangedIsPublishedUnderItsFirstIdWithTheNewLink() {
        FeedChanges first = changes(List.of(), "http://example.org/?p=1|http://example.org/a|A|Text|5");

        assertThat(changes(first.items(), "/?p=1|/a|A|Text|5").articles())
                .singleElement()
                .satisfies(article -> {
                    assertThat(article.id()).isEqualTo("desk:http://example.org/?p=1");
                    assertThat(article.url()).isEqualTo("https://example.org/a");
                });
    }

    @Test
    void feedsThatShareAPrefixShareAnItemInAnyForm() {
        List<FeedSnapshot.Item> world = changes(
                        changes(List.of(), "1|/a|A|Text|5 + |/b?utm_source=world|B|More|5")
                                .items(),
                        "one|/a|A|Text|5 + |/b?utm_source=world|B|More|5")
                .items();
        Feed top = feed("one|/a|A, in short|Other|6 + |/b?utm_source=top|B|More|5 + 3|/c|B|More|5");
        FeedChanges alone = FeedChanges.of(top, List.of(), List.of(), false, TOO_OLD);
        List<FeedSnapshot.Item> shared =
                world.stream().filter(alone::couldShare).toList();

        assertThat(FeedChanges.of(top, List.of(), shared, false, TOO_OLD).articles())
                .map(Article::id)
                .containsExactly("desk:1", "desk:https://example.org/b?utm_source=world", "desk:3");
    }

    @ParameterizedTest
    @CsvSource({
        "2017-03-06T10:00:00Z, true",
        "2024-12-31T23:00:00Z, true",
        "2025-01-01T01:00:00Z, false",
        "1970-01-01T00:00:00Z, false",
        "0001-01-01T00:00:00Z, false",
        "'', false"
    })
    void anOldItemThatTurnsUpIsSilentUnlessItsDateIsAPlaceholder(String date, boolean silent) {
        assertThat(changes(List.of(), "1|/a|A|Text|" + date).articles())
                .map(Article::silent)
                .containsExactly(silent);
    }

    @Test
    void anEditOfAKnownItemIsNotSilencedByItsDate() {
        FeedChanges first = changes(List.of(), "1|/a|A|Text|5");

        assertThat(changes(first.items(), "1|/a|A|More|2017-03-06").articles())
                .map(Article::silent)
                .containsExactly(false);
    }

    /** Its items have few titles, links and dates between them, and it changes the form of all its URLs at random. */
    @Test
    void aFeedThatKeepsChangingItsFormGivesEachItemOneId() {
        Random random = new Random(17);
        List<String> polls = new ArrayList<>();
        for (int poll = 0; poll < 150; poll++) {
            String site = (random.nextBoolean() ? "http://" : "https://") + (random.nextBoolean() ? "www." : "")
                    + "example.org";
            String tracking = random.nextBoolean() ? "" : "?utm_campaign=" + poll;
            String guid = List.of("", site + "/?p=%d", "tag:" + poll + ":%d").get(random.nextInt(3));
            polls.add(IntStream.range(poll, poll + 8)
                    .mapToObj(n -> String.join(
                            "|",
                            guid.formatted(n),
                            site + "/page" + n % 3 + tracking,
                            "Title " + n % 5,
                            "Text " + n,
                            Integer.toString(n / 6 + 1)))
                    .collect(joining(" + ")));
        }

        assertThat(idsOver(polls, false)).hasSize(157);
    }

    /** @param upgraded the first poll leaves no fingerprints */
    private static Set<String> idsOver(List<String> polls, boolean upgraded) {
        Set<String> ids = new HashSet<>();
        List<FeedSnapshot.Item> memory = List.of();
        for (String poll : polls) {
            FeedChanges changes = changes(memory, poll);
            changes.articles().forEach(article -> ids.add(article.id()));
            memory = upgraded && memory.isEmpty()
                    ? changes.items().stream()
                            .map(item -> new FeedSnapshot.Item(
                                    item.key(), item.articleId(), item.contentHash(), null, false))
                            .toList()
                    : changes.items();
            assertThat(changes(changes.items(), poll).articles())
                    .as("the same again")
                    .isEmpty();
        }
        return ids;
    }

    private static FeedChanges changes(List<FeedSnapshot.Item> before, String items) {
        return FeedChanges.of(feed(items), before, List.of(), false, TOO_OLD);
    }

    private static Feed feed(String items) {
        String xml = Stream.of(items.split(" \\+ ", -1))
                .map(item ->
                        item.replaceAll("(^|\\|)/", "$1https://example.org/").split("\\|", -1))
                .map(cells -> element("guid isPermaLink='false'", cells[0])
                        + element("link", cells[1])
                        + element("title", cells[2])
                        + element("description", cells[3])
                        + element(
                                "pubDate",
                                cells[4].matches("\\d{1,2}")
                                        ? "2026-01-%02dT09:00:00Z".formatted(Integer.parseInt(cells[4]))
                                        : cells[4]))
                .collect(joining(
                        "</item><item>",
                        "<rss><channel><link>https://example.org</link><item>",
                        "</item></channel></rss>"));
        return new FeedReader(new ArticleJson(10_000), new FeedOptions("desk", null, false, null))
                .read(new FeedText(xml, UTF_8));
    }

    private static String element(String tag, String text) {
        return text.isEmpty() ? "" : "<" + tag + ">" + text + "</" + tag.split(" ", 2)[0] + ">";
    }
}

package dev.tipoff.bench.stories;

import static dev.tipoff.system.client.Texts.text;

import dev.tipoff.bench.run.BenchReport;
import dev.tipoff.bench.stories.OutletEdit.Copy;
import dev.tipoff.bench.workload.InputFile;
import dev.tipoff.core.article.Article;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.story.Story;
import dev.tipoff.core.story.StoryMarks;
import dev.tipoff.text.copies.StoryText;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** Which articles of a corpus, and which edited copies of them, a reader would be told once. It needs no server. */
public final class StoryRecall {
    private static final int LEAST_IN_100 = 95;

    private final List<Article> corpus;
    private final Random random;

    public StoryRecall(Path file, long seed) {
        ArticleJson json = new ArticleJson(ArticleJson.DEFAULT_MAX_BYTES);
        this.corpus = InputFile.lines(file).stream()
                .filter(line -> !line.isBlank())
                .map(line -> (Article) json.read(line.getBytes(StandardCharsets.UTF_8)))
                .toList();
        this.random = new Random(seed);
    }

    public void run(BenchReport report) {
        report.heading("stories");
        repeats(report);
        List<List<String>> rows = new ArrayList<>(List.of(List.of("edit", "copies", "told once")));
        for (OutletEdit edit : OutletEdit.values()) {
            rows.add(row(
                    edit.toString(),
                    found(article -> isHeld(original(article), edit.apply(original(article), random)))));
        }
        long mixed = found(article -> isHeld(original(article), someEdits(article)));
        rows.add(row("one to four of them", mixed));
        rows.add(row(
                "two such copies, without the original",
                found(article -> isHeld(someEdits(article), someEdits(article)))));
        report.table(rows);
        report.check(
                text("At least %d%% of the edited copies are told once", LEAST_IN_100),
                100 * mixed >= (long) LEAST_IN_100 * corpus.size());
    }

    /** As one reader who follows everything would get the corpus. */
    private void repeats(BenchReport report) {
        Map<String, List<Story>> told = new HashMap<>();
        Set<String> bodies = new HashSet<>();
        List<String> others = new ArrayList<>();
        Set<Copy> texts = new HashSet<>();
        List<Boolean> repeats = new ArrayList<>();
        List<Boolean> retitled = new ArrayList<>();
        for (Article article : corpus) {
            Story story = story(
                    article.id(),
                    Objects.requireNonNullElse(article.publishedDate(), Instant.EPOCH),
                    original(article));
            Optional<Story> first = story.textKeys().stream()
                    .flatMap(key -> told.getOrDefault(key, List.of()).stream())
                    .filter(story::hasTextOf)
                    .findFirst();
            boolean isNewBody = bodies.add(article.body());
            if (!texts.add(original(article))) {
                repeats.add(first.isPresent());
            } else if (!isNewBody) {
                retitled.add(first.isPresent());
            } else {
                first.ifPresent(copied -> others.add(copied.articleId() + " " + article.id()));
            }
            if (first.isEmpty()) {
                story.textKeys()
                        .forEach(key -> told.computeIfAbsent(key, any -> new ArrayList<>())
                                .add(story));
            }
        }
        Collections.shuffle(others, random);
        int held = Collections.frequency(repeats, true);
        report.line(
                "Of %,d articles, %,d repeat an earlier one's headline and body. %,d of those are held back.",
                corpus.size(), repeats.size(), held);
        report.line(
                "So are %,d of the %,d that repeat a body under another headline.",
                Collections.frequency(retitled, true), retitled.size());
        report.line(
                "So are %,d others. A hundred of those pairs, to read: %s",
                others.size(), String.join(", ", others.subList(0, Math.min(100, others.size()))));
        report.check(
                text("At least %d%% of the repeats are told once", LEAST_IN_100),
                100 * held >= LEAST_IN_100 * repeats.size());
    }

    private long found(Predicate<Article> held) {
        return corpus.stream().filter(held).count();
    }

    private Copy someEdits(Article article) {
        int chosen = 1 + random.nextInt((1 << OutletEdit.values().length) - 1);
        Copy copy = original(article);
        for (OutletEdit edit : OutletEdit.values()) {
            copy = chosen % 2 == 1 ? edit.apply(copy, random) : copy;
            chosen /= 2;
        }
        return copy;
    }

    private List<String> row(String edit, long held) {
        return List.of(edit, text("%,d", corpus.size()), text("%.1f%%", 100.0 * held / corpus.size()));
    }

    private static boolean isHeld(Copy first, Copy second) {
        Story one = story("one", Instant.EPOCH, first);
        Story other = story("other", Instant.EPOCH, second);
        return !Collections.disjoint(one.textKeys(), other.textKeys()) && other.hasTextOf(one);
    }

    private static Copy original(Article article) {
        return new Copy(article.title(), article.body());
    }

    private static Story story(String id, Instant date, Copy text) {
        return new Story(
                id, date, id, StoryMarks.NONE, ArticleFields.NONE, new StoryText(text.title(), text.body(), false));
    }
}

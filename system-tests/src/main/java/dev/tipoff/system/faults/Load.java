package dev.tipoff.system.faults;

import static java.util.function.Predicate.not;

import dev.tipoff.servers.process.Polling;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.faults.check.Notification;
import dev.tipoff.system.faults.check.ReceivedCopy;
import dev.tipoff.system.faults.inject.FaultyRelay;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Subscribes readers and publishes articles, and knows from that alone what is owed: each reader follows a made-up word,
 * and each article has one. The readers of some words want each story once, and get three copies of it. It insists on every call, so all that is owed was accepted.
 */
public final class Load {
    private static final int IMMEDIATE_WORDS = 40;
    private static final int READERS_OF_A_WORD = 5;

    /** So many that a part of their matches goes to the bulk topic. */
    private static final int CROWD = 300;

    private static final Duration BETWEEN_CROWD_STORIES = Duration.ofSeconds(45);
    private static final int WORDS_OF_A_COHORT = 3;

    /** As many as a section lists. With more, some would only be counted. */
    private static final int ARTICLES_OF_A_DIGEST = 20;

    private static final int SMALLEST_COHORT = 15;
    private static final int LARGEST_COHORT = 600;
    private static final Duration LONGEST_WINDOW = Duration.ofSeconds(60);
    private static final AtomicInteger LOADS = new AtomicInteger();

    /** How far the faults are, which is what the load keeps step with on a machine of any speed. */
    interface FaultProgress {
        double share();

        boolean needsDrains();

        boolean isOver();
    }

    /** The notifications that are owed and have not come. Those for digests include the ones whose window is still open. */
    record Waiting(long immediate, long inDigests) {}

    private record Subscribing(
            String id,
            String subscriberId,
            String email,
            String query,
            String frequency,
            String timeZone,
            String similar) {}

    private record Following(String word, List<String> readers, boolean once) {}

    private final FaultInstall faultInstall;
    private final Plan plan;
    private final Duration timeLimit;
    private final String tag = "t" + LOADS.incrementAndGet();
    private final List<Following> immediateFollowings = new ArrayList<>();
    private final Set<Notification> immediate = ConcurrentHashMap.newKeySet();
    private final Set<Notification> inDigests = ConcurrentHashMap.newKeySet();
    private final AtomicInteger edits = new AtomicInteger();
    private final AtomicInteger crowdStories = new AtomicInteger();
    private final Following crowd = following("crowd", CROWD, false);
    private volatile CompletableFuture<Instant> wantedCohort = CompletableFuture.completedFuture(Instant.EPOCH);

    Load(FaultInstall faultInstall, Plan plan) {
        this.faultInstall = faultInstall;
        this.plan = plan;
        Plan.Downtime downtime = plan.downtime();
        this.timeLimit = Duration.ofMinutes(5).plus(downtime == null ? Duration.ZERO : downtime.length());
    }

    /** Every other reader has two alerts that overlap. */
    void subscribeImmediateReaders() {
        List<Subscribing> alerts = new ArrayList<>();
        for (int word = 0; word < IMMEDIATE_WORDS; word++) {
            Following following = following("i" + word, READERS_OF_A_WORD, word % 4 == 0);
            immediateFollowings.add(following);
            for (String reader : following.readers()) {
                alerts.add(alert(reader, "a", following, "", "immediate", ZoneOffset.UTC));
                if (reader.hashCode() % 2 == 0) {
                    alerts.add(alert(reader, "b", following, " news", "immediate", ZoneOffset.UTC));
                }
            }
        }
        crowd.readers().forEach(reader -> alerts.add(alert(reader, "a", crowd, "", "immediate", ZoneOffset.UTC)));
        subscribe(alerts);
    }

    /** After one article in four, a recent one comes again, as it was or edited, and nothing more is owed for it. A crowd's comes twice. */
    void publishImmediate(FaultProgress progress) {
        Random random = new Random(plan.seed());
        Instant start = Instant.now();
        Instant nextForCrowd = start.plus(plan.sabotage() == null ? plan.pace() : BETWEEN_CROWD_STORIES);
        List<ArticleRequest> published = new ArrayList<>();
        while (!isDone(progress)) {
            long due = Duration.between(start, Instant.now()).toMillis() * plan.rate() / 1000 / READERS_OF_A_WORD;
            List<ArticleRequest> batch = new ArrayList<>();
            while (published.size() <= due) {
                List<ArticleRequest> fresh = story(
                        "i" + published.size(), immediateFollowings.get(random.nextInt(IMMEDIATE_WORDS)), immediate);
                published.add(fresh.get(0));
                batch.addAll(fresh);
                if (random.nextInt(4) == 0) {
                    ArticleRequest old = published.get(Math.max(0, published.size() - 1 - random.nextInt(20)));
                    boolean unchanged = random.nextBoolean();
                    batch.add(
                            unchanged
                                    ? old
                                    : old.withText(old.title(), old.body() + " Update " + published.size() + "."));
                    edits.addAndGet(unchanged ? 0 : 1);
                }
            }
            if (Instant.now().isAfter(nextForCrowd)) {
                nextForCrowd = Instant.now().plus(BETWEEN_CROWD_STORIES);
                batch.addAll(Collections.nCopies(2, storyForCrowd()));
            }
            publish(batch);
            Polling.pause(Duration.ofMillis(100));
        }
    }

    public void publishForCrowd() {
        publish(Collections.nCopies(2, storyForCrowd()));
    }

    /** Has one more cohort subscribe and get its articles, and gives the end of its window. */
    public Instant awaitCohort() {
        wantedCohort = new CompletableFuture<>();
        return wantedCohort.join();
    }

    /** One cohort of readers after another, each with a window that ends some seconds on. */
    void publishDigests(FaultProgress progress) {
        Duration usual = Duration.ofSeconds(Math.min(
                LONGEST_WINDOW.toSeconds(), Math.max(12, 3 * plan.pace().toSeconds())));
        Duration length = usual;
        int cohort = 0;
        while (!isDone(progress)) {
            // A little ahead of the faults, so that the last of them still meet digests.
            long due = Math.round(plan.notifications() * Math.min(1, progress.share() + 0.12)) - size();
            long readers = Math.min(LARGEST_COHORT, due / ARTICLES_OF_A_DIGEST);
            CompletableFuture<Instant> wanted = wantedCohort;
            if (readers < SMALLEST_COHORT && !progress.needsDrains() && wanted.isDone()) {
                Polling.pause(Duration.ofMillis(500));
                continue;
            }
            Instant end = Instant.now().plus(length).truncatedTo(ChronoUnit.SECONDS);
            if (fillWindow("d" + ++cohort, (int) Math.max(SMALLEST_COHORT, readers), end)) {
                wanted.complete(end);
                length = usual;
                Polling.until(() -> Instant.now().isAfter(end) || isDone(progress), LONGEST_WINDOW);
            } else {
                length = Collections.min(List.of(LONGEST_WINDOW, length.plusSeconds(8)));
            }
        }
    }

    static String addressOf(String subscriberId) {
        return subscriberId + "@example.org";
    }

    Set<Notification> owed() {
        Set<Notification> all = new HashSet<>(immediate);
        all.addAll(inDigests);
        return all;
    }

    Waiting waiting(List<ReceivedCopy> copies) {
        Set<Notification> told =
                copies.stream().flatMap(copy -> copy.notifications().stream()).collect(Collectors.toSet());
        return new Waiting(
                immediate.stream().filter(not(told::contains)).count(),
                inDigests.stream().filter(not(told::contains)).count());
    }

    boolean isImmediate(Notification notification) {
        return immediate.contains(notification);
    }

    public int size() {
        return immediate.size() + inDigests.size();
    }

    /** The start of the ids of those articles that may be edited. */
    public String prefixOfEditedArticles() {
        return tag + "-i";
    }

    /** How many articles were edited, and so matched once more. */
    public int edits() {
        return edits.get();
    }

    private boolean isDone(FaultProgress progress) {
        return progress.isOver() && size() >= plan.notifications();
    }

    /**
     * An hourly window ends at the full hour of the reader's clock, so the cohort gets the time zone in which that is the
     * wanted second. It is given up if a fault keeps it from subscribing in time.
     */
    private boolean fillWindow(String cohort, int readers, Instant end) {
        ZoneOffset zone = ZoneOffset.ofTotalSeconds(-Math.floorMod(end.getEpochSecond(), 3600));
        List<Following> followings = IntStream.range(0, WORDS_OF_A_COHORT)
                .mapToObj(word -> following(cohort + "w" + word, (readers + word) / WORDS_OF_A_COHORT, word == 0))
                .toList();
        subscribe(followings.stream()
                .flatMap(following ->
                        following.readers().stream().map(reader -> alert(reader, "a", following, "", "hourly", zone)))
                .toList());
        if (Instant.now().plusSeconds(5).isAfter(end)) {
            return false;
        }
        publish(IntStream.range(0, WORDS_OF_A_COHORT * ARTICLES_OF_A_DIGEST)
                .mapToObj(number -> story(cohort + "-" + number, followings.get(number % WORDS_OF_A_COHORT), inDigests))
                .flatMap(List::stream)
                .toList());
        return true;
    }

    private Following following(String name, int readers, boolean once) {
        return new Following(
                tag + name + "x",
                IntStream.range(0, readers)
                        .mapToObj(reader -> addressOf(tag + "-" + name + "-r" + reader))
                        .toList(),
                once);
    }

    /** It has an id, so that sending it again makes no second alert. */
    private static Subscribing alert(
            String reader, String letter, Following following, String more, String frequency, ZoneOffset zone) {
        String subscriberId = reader.substring(0, reader.indexOf('@'));
        return new Subscribing(
                subscriberId + letter,
                subscriberId,
                reader,
                following.word() + more,
                frequency,
                zone.getId(),
                following.once() ? "once" : "all");
    }

    private ArticleRequest storyForCrowd() {
        return article("c" + crowdStories.incrementAndGet(), crowd, immediate);
    }

    /** One article or, for those who want it once, three outlets' copies, which only their text shows to be one. */
    private List<ArticleRequest> story(String name, Following following, Set<Notification> owed) {
        if (!following.once()) {
            return List.of(article(name, following, owed));
        }
        String text = "Report " + name + " has news of " + following.word()
                + " today. Those who follow it had waited for a week, and" + " will now read every line of report "
                + name + " with care.";
        List<String> bodies = List.of(text, "VIENNA (dpa) - " + text, text + " All rights reserved.");
        return IntStream.range(0, bodies.size())
                .mapToObj(copy -> article(name + Notification.COPY + copy, following, owed)
                        .withText("Report " + name, bodies.get(copy)))
                .toList();
    }

    private ArticleRequest article(String name, Following following, Set<Notification> owed) {
        String id = tag + "-" + name;
        following.readers().forEach(reader -> owed.add(new Notification(reader, id)));
        return ArticleRequest.of(id, "Report " + name, "There is news of " + following.word() + " today.")
                .at(FaultyRelay.SITE + id);
    }

    private void subscribe(List<Subscribing> alerts) {
        CallRetries.of("subscribing", timeLimit, () -> {
            faultInstall.api().postLines("/alerts", alerts);
            return true;
        });
    }

    private void publish(List<ArticleRequest> articles) {
        CallRetries.of("publishing", timeLimit, () -> {
            faultInstall.install().kafka().produceAll(Subscription.NEWS.topic(), articles, ArticleRequest::id);
            return true;
        });
    }
}

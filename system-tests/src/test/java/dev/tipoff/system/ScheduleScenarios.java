package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Run;
import dev.tipoff.system.install.Service;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ScheduleScenarios extends ScenarioInstall {
    private static final int MAX_DRAINS = 2;

    @Test
    void afterThreeDaysStoppedEachOverdueWindowIsDeliveredAndOnlySpentTopicsAreRemoved() {
        install.clockAt(morning)
                .set("tipoff.sweep.interval", "1s")
                .set("tipoff.sweep.max-drains", String.valueOf(MAX_DRAINS));
        Service percolator = install.startPercolator();
        Service notifier = install.startNotifier();
        Service.awaitReady(percolator, notifier);
        String word = Reader.newWord();
        List<Reader> overdue = List.of(
                subscribed(word, "hourly", "UTC"),
                subscribed(word, "hourly", "Asia/Kolkata"),
                subscribed(word, "hourly", "Asia/Kathmandu"),
                subscribed(word, "daily", "UTC"),
                subscribed(word, "daily", "Europe/Vienna"));
        Reader weekly = Reader.following(word);
        String weeklyAlert = api.add(weekly.hourly()).id();
        api.change(weeklyAlert, "frequency", "weekly");
        api.change(
                weeklyAlert,
                "days",
                morning.atZone(ZoneOffset.UTC).getDayOfWeek().name());
        ArticleRequest article = Reader.story(word);
        publish(article);
        percolator.stop();
        notifier.stop();
        assertThat(windowTopics()).hasSize(overdue.size() + 1);
        String open = new UtcWindow("weekly", UtcWindow.dayAt(morning).end().plus(Duration.ofDays(6))).topic();
        // The hardest case of another install: its prefix starts with ours.
        String foreign = "staging_" + UtcWindow.hourAt(morning).topic();
        kafka.createTopic(foreign, 1);

        Run schedule = install.clockAt(morning.plus(Duration.ofDays(3))).runner("schedule");
        AtomicLong mostAtOnce = new AtomicLong();
        eventually().until(() -> {
            mostAtOnce.accumulateAndGet(drainsOf(schedule), Math::max);
            return windowTopics().size() <= 1;
        });

        assertOneMailEach(overdue);
        assertThat(mailsTo(overdue)).allMatch(digest -> digest.text().contains(article.title()));
        assertThat(mostAtOnce).hasValue(MAX_DRAINS);
        assertThat(mailsTo(weekly)).isEmpty();
        assertThat(kafka.lag(Subscription.ofWindow(open))).isEqualTo(1);
        assertThat(kafka.topics()).contains(foreign, "news", "immediate");
    }

    private Reader subscribed(String word, String frequency, String timeZone) {
        Reader reader = Reader.following(word);
        String alertId = api.add(reader.hourly()).id();
        api.change(alertId, "frequency", frequency);
        api.change(alertId, "timeZone", timeZone);
        return reader;
    }

    private List<String> windowTopics() {
        return kafka.topics().stream()
                .filter(topic -> topic.matches("(hourly|daily|weekly)_.*"))
                .toList();
    }

    private static long drainsOf(Run schedule) {
        return schedule.children().stream()
                .filter(child ->
                        child.info().arguments().map(List::of).orElse(List.of()).contains("drain"))
                .count();
    }
}

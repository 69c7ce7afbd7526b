package dev.tipoff.delivery.render;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MatchSpan;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.search.articles.Excerpt;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Arranges a planned digest for the mail templates. */
@Singleton
public class DigestViews {

    private static final int MOST_SECTIONS = 60;
    private static final DateTimeFormatter UNTIL = DateTimeFormatter.ofPattern("EEEE, d MMMM yyyy, HH:mm", Locale.US);

    private final Links links;
    private final FieldLabels labels;

    DigestViews(Links links, FieldLabels labels) {
        this.labels = labels;
        this.links = links;
    }

    public DigestView of(DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts) {
        Window window = plan.window();
        ZoneId zone = requireNonNull(alerts.get(plan.items().get(0).alertIds().get(0)))
                .schedule()
                .zone();
        Map<String, List<ArticleView>> stories = new HashMap<>();
        for (DigestPlan.Item item : plan.items()) {
            stories.computeIfAbsent(item.alertIds().get(0), id -> new ArrayList<>())
                    .add(ArticleView.of(
                            requireNonNull(excerpts.get(item.articleId())),
                            zone,
                            item.alertIds().stream().map(alerts::get).toList(),
                            labels));
        }
        List<DigestView.Section> sections = new ArrayList<>();
        int withoutRoom = 0;
        for (DigestPlan.Tally tally : plan.alerts()) {
            List<ArticleView> listed = stories.getOrDefault(tally.alertId(), List.of());
            if (!listed.isEmpty() || (tally.more() > 0 && sections.size() < MOST_SECTIONS)) {
                String moreUrl = tally.more() == 0
                        ? ""
                        : links.to(new MatchSpan(plan.subscriberId(), tally.alertId(), tally.since(), window.end()));
                sections.add(new DigestView.Section(
                        ArticleView.label(requireNonNull(alerts.get(tally.alertId()))), listed, tally.more(), moreUrl));
            } else if (tally.more() > 0) {
                withoutRoom++;
            }
        }
        String until =
                UNTIL.format(window.end().atZone(zone)) + " (" + zone.getId().replace('_', ' ') + ")";
        return new DigestView(
                window.frequency().label(),
                until,
                sections,
                plan.alerts().stream().anyMatch(DigestPlan.Tally::overflow),
                withoutRoom);
    }
}

package dev.tipoff.delivery.render;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.brand.Edition;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MatchSpan;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.search.articles.Excerpt;
import jakarta.inject.Singleton;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Arranges a planned digest for the mail templates. */
@Singleton
class DigestViews {

    static final int MOST_SECTIONS = 60;

    private final Links links;

    DigestViews(Links links) {

        this.links = links;
    }

    DigestView of(Edition edition, DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts) {
        Window window = plan.window();
        Words words = edition.words();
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
                                    words)
                            .with(edition.site().linkParameters(), window.frequency(), item.otherOutlets()));
        }
        List<DigestView.Section> sections = new ArrayList<>();
        int withoutRoom = 0;
        for (DigestPlan.Tally tally : plan.alerts()) {
            List<ArticleView> listed = stories.getOrDefault(tally.alertId(), List.of());
            if (!listed.isEmpty() || (tally.more() > 0 && sections.size() < MOST_SECTIONS)) {
                String moreUrl = tally.more() == 0 ? "" : links.to(MatchSpan.of(plan, tally));
                sections.add(new DigestView.Section(
                        ArticleView.label(requireNonNull(alerts.get(tally.alertId()))),
                        listed,
                        tally.more(),
                        words.say(Message.VERBATIM, tally.more()),
                        moreUrl));
            } else if (tally.more() > 0) {
                withoutRoom++;
            }
        }
        String until = words.date(Words.DateStyle.DIGEST, LocalDateTime.ofInstant(window.end(), zone)) + " ("
                + zone.getId().replace('_', ' ') + ")";
        return new DigestView(
                new FrequencyWord(window.frequency(), words.of("mail_digest", window.frequency())),
                until,
                sections,
                plan.alerts().stream().anyMatch(DigestPlan.Tally::overflow),
                plan.endsQuietHours(alerts),
                withoutRoom,
                words);
    }
}

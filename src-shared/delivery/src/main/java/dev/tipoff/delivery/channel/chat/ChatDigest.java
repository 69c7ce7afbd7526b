package dev.tipoff.delivery.channel.chat;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.channel.chat.ChatMessage.Line;
import dev.tipoff.delivery.channel.chat.ChatMessage.Paragraph;
import dev.tipoff.delivery.channel.chat.ChatMessage.Span;
import dev.tipoff.delivery.channel.chat.ChatMessage.Style;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.DigestPlan.Item;
import dev.tipoff.messaging.records.DigestPlan.Tally;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.text.OneLine;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A planned digest as a chat shows it. An alert with a listed article has a section, which counts and links its other matches.
 * The matches of all other alerts are counted at the end, with one link, so the size does not grow with the number of alerts.
 */
public final class ChatDigest {

    /**
     * @param toMatches gives the page of one alert's matches
     * @param toAll the page that leads to every alert's
     */
    public record Pages(Function<Tally, String> toMatches, String toAll) {}

    private static final int NAMES_IN_NOTIFICATION = 3;
    private static final int LONGEST_NAME_IN_NOTIFICATION = 40;

    private final DigestPlan plan;
    private final Map<String, Alert> alerts;
    private final Words words;
    private final Pages pages;
    private final ZoneId zone;
    private final Map<Item, ChatArticle> articles;

    /**
     * @param excerpts by id, for each article that the plan lists
     * @param alerts by id, for each alert that the plan names
     */
    public ChatDigest(
            DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts, Words words, Pages pages) {
        this.plan = plan;
        this.alerts = alerts;
        this.words = words;
        this.pages = pages;
        ZoneId ofFirst = requireNonNull(alerts.get(section(plan.items().get(0))))
                .schedule()
                .zone();
        this.zone = ofFirst;
        this.articles = plan.items().stream()
                .collect(Collectors.toMap(
                        item -> item,
                        item -> new ChatArticle(
                                requireNonNull(excerpts.get(item.articleId())),
                                ofFirst,
                                item.alertIds().stream().map(alerts::get).toList(),
                                words)));
    }

    /** How many articles its plan lists. */
    int size() {
        return plan.items().size();
    }

    /** @param most how many articles to list. Any others are counted */
    ChatMessage message(Detail detail, int most) {
        List<Item> listed = plan.items().stream().limit(most).toList();
        List<Paragraph> paragraphs = new ArrayList<>(List.of(paragraph(new Span(period(), Style.SUBTLE))));
        List<Integer> withoutSection = new ArrayList<>();
        for (Tally tally : plan.alerts()) {
            List<Item> own = under(tally, listed);
            int more = tally.more() + under(tally, plan.items()).size() - own.size();
            boolean hasSection = detail.hasBylines() && !own.isEmpty();
            if (hasSection) {
                paragraphs.add(paragraph(new Span(name(tally), Style.BOLD)));
            }
            own.forEach(item -> paragraphs.add(new Paragraph(article(item).inDigest(detail, item.otherOutlets()))));
            if (more > 0 && hasSection) {
                paragraphs.add(paragraph(new Span(
                        words.say("mail_more", more),
                        Style.PLAIN,
                        pages.toMatches().apply(tally))));
            } else if (more > 0) {
                withoutSection.add(more);
            }
        }
        if (!withoutSection.isEmpty()) {
            int matches = withoutSection.stream().mapToInt(Integer::intValue).sum();
            paragraphs.add(toAll(words.say("chat_digest_rest", matches, withoutSection.size())));
        } else if (listed.stream().anyMatch(item -> article(item).losesLink(detail))) {
            paragraphs.add(toAll(words.say("chat_digest_all")));
        }
        return new ChatMessage(notification(), new Span(title(), Style.BOLD), paragraphs);
    }

    private String title() {
        return plan.endsQuietHours(alerts)
                ? words.say("mail_digest_quiet_title")
                : words.say("mail_digest_title", frequency());
    }

    private String notification() {
        String names = plan.alerts().stream()
                .limit(NAMES_IN_NOTIFICATION)
                .map(tally -> OneLine.of(name(tally), LONGEST_NAME_IN_NOTIFICATION))
                .collect(Collectors.joining(", "));
        int unnamed = plan.alerts().size() - NAMES_IN_NOTIFICATION;
        String total = total("mail_digest_some_in_sentence");
        String subject = plan.endsQuietHours(alerts)
                ? words.say("mail_digest_quiet_subject", total, names)
                : words.say("mail_digest_subject", frequency(), total, names);
        return subject + (unnamed > 0 ? " " + words.say("mail_more", unnamed) : "");
    }

    private String period() {
        String end = words.date(
                Words.DateStyle.DIGEST, LocalDateTime.ofInstant(plan.window().end(), zone));
        return words.say(
                "mail_digest_until",
                total("mail_digest_some"),
                end + " (" + zone.getId().replace('_', ' ') + ")");
    }

    /** Two alerts may count the same article, so there is a figure only where at most one counts any. */
    private String total(String withoutFigure) {
        List<Tally> counting =
                plan.alerts().stream().filter(tally -> tally.more() > 0).toList();
        return counting.size() > 1
                ? words.say(withoutFigure)
                : words.say(
                        "mail_digest_count",
                        size() + counting.stream().mapToInt(Tally::more).sum());
    }

    private String frequency() {
        return words.of("mail_digest", plan.window().frequency());
    }

    private String name(Tally tally) {
        return ArticleView.label(requireNonNull(alerts.get(tally.alertId())));
    }

    private ChatArticle article(Item item) {
        return requireNonNull(articles.get(item));
    }

    private Paragraph toAll(String text) {
        return paragraph(new Span(text, Style.PLAIN, pages.toAll()));
    }

    private static List<Item> under(Tally tally, List<Item> items) {
        return items.stream()
                .filter(item -> section(item).equals(tally.alertId()))
                .toList();
    }

    private static String section(Item item) {
        return item.alertIds().get(0);
    }

    private static Paragraph paragraph(Span only) {
        return new Paragraph(List.of(new Line(only)));
    }
}

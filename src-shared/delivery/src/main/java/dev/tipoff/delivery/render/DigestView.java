package dev.tipoff.delivery.render;

import dev.tipoff.delivery.brand.Words;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A digest as a template sees it.
 *
 *
 * @param until the end of its window, on the reader's clock
 * @param overflow it holds matches that the burst limit kept from going at once
 * @param quiet it comes at the end of quiet hours
 * @param otherAlerts how many more alerts had matches, for whose sections there is no room
 */
@TemplateData
public record DigestView(
        FrequencyWord frequency,
        String until,
        List<Section> sections,
        boolean overflow,
        boolean quiet,
        int otherAlerts,
        Words words) {

    /** @param more how many of the alert's matches the digest does not list. {@code moreUrl} leads to them */
    @TemplateData
    public record Section(String name, List<ArticleView> stories, int more, String moreText, String moreUrl) {}

    private static final int NAMES_IN_SUBJECT = 3;

    public String summary() {
        return summary("mail_digest_some");
    }

    public String summaryInSentence() {
        return summary("mail_digest_some_in_sentence");
    }

    /** The first few alerts, for a subject. */
    public String names() {
        return sections.stream()
                .limit(NAMES_IN_SUBJECT)
                .map(section -> OneLine.of(section.name(), 40))
                .collect(Collectors.joining(", "));
    }

    /** How many alerts {@link #names()} leaves out. */
    public int unnamed() {
        return Math.max(0, sections.size() - NAMES_IN_SUBJECT) + otherAlerts;
    }

    private String summary(String withoutTotal) {
        // What two alerts only count may be the same articles, so the sum is then no total.
        boolean exact = otherAlerts == 0
                && sections.stream().filter(section -> section.more() > 0).count() <= 1;
        return exact
                ? words.say(
                        "mail_digest_count",
                        sections.stream()
                                .mapToInt(section -> section.stories().size() + section.more())
                                .sum())
                : words.say(withoutTotal);
    }
}

package dev.tipoff.delivery.render;

import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateData;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A digest as a template sees it.
 *
 * @param frequency hourly, daily or weekly
 * @param until the end of its window, on the reader's clock
 * @param overflow it holds matches that the burst limit kept from going at once
 * @param otherAlerts how many more alerts had matches, for whose sections there is no room
 */
@TemplateData
public record DigestView(String frequency, String until, List<Section> sections, boolean overflow, int otherAlerts) {

    /** @param more how many of the alert's matches the digest does not list. {@code moreUrl} leads to them */
    @TemplateData
    public record Section(String name, List<ArticleView> stories, int more, String moreUrl) {

        public String moreText() {
            return String.format(Locale.US, "%,d", more);
        }
    }

    private static final int NAMES_IN_SUBJECT = 3;

    public String summary() {
        int count = sections.stream()
                .mapToInt(section -> section.stories().size() + section.more())
                .sum();
        // What two alerts only count may be the same articles, so the sum is then no total.
        boolean exact = otherAlerts == 0
                && sections.stream().filter(section -> section.more() > 0).count() <= 1;
        if (!exact) {
            return "New articles";
        }
        return count == 1 ? "1 new article" : String.format(Locale.US, "%,d new articles", count);
    }

    public String summaryInSentence() {
        return summary().toLowerCase(Locale.ROOT);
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
}

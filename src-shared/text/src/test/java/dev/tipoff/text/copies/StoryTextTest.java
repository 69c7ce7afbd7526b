package dev.tipoff.text.copies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class StoryTextTest {
    private static final String TITLE = "Northport closes its harbour after storm";
    private static final String LEAD =
            "The harbour of Northport was closed on Tuesday after a storm drove two freighters onto the"
                    + " breakwater, the port authority said. Nobody was hurt, and 14 sailors were taken ashore by the coast guard.";
    private static final String MIDDLE =
            " Divers will look at the hulls once the wind has dropped. The authority expects the work to"
                    + " take three days, and has asked ships to wait in the bay.";
    private static final String END =
            " The port handles a fifth of the country's grain exports, and traders fear delays. A similar"
                    + " storm closed it for a week in 2019.";
    private static final String BODY = LEAD + MIDDLE + END;

    static Stream<Arguments> copies() {
        return Stream.of(
                arguments("another headline", "Few saw this coming", BODY),
                arguments("a dateline", TITLE, "NORTHPORT, March 3 (Reuters) - " + BODY),
                arguments("a byline", TITLE, "By Ann Lee and Bo Berg\n\nFrankfurt am Main (dpa) – " + BODY),
                arguments("a note above", TITLE, "This story first appeared in our evening edition.\n\n" + BODY),
                arguments("a short one", TITLE, "The Example reports. " + BODY),
                arguments("a footer", TITLE, BODY + "\n\nCopyright 2026 The Example. All rights reserved."),
                arguments("a cut ending", TITLE, LEAD),
                arguments("a cut within a word", TITLE, LEAD + " Divers will lo…"),
                arguments("a link within", TITLE, LEAD + MIDDLE + " Read more: our guide to the winter storms." + END),
                arguments("a paragraph left out", TITLE, LEAD + MIDDLE.replaceFirst(" The authority.*", "") + END),
                arguments(
                        "house style",
                        TITLE,
                        BODY.replace("'", "’")
                                .replace("take three", "last three")
                                .replace(". ", ".\n\n")),
                arguments(
                        "all at once",
                        "Storm shuts port",
                        "OSLO — " + LEAD + MIDDLE + "\n\nSign up for our newsletter."));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("copies")
    void anOutletsEditIsTheSameStory(String edit, String title, String body) {
        assertThat(areOne(TITLE, BODY, title, body)).as(edit).isTrue();
    }

    @Test
    void soAreTwoOutletsEdits() {
        assertThat(areOne(
                        "Storm shuts port",
                        "LONDON, March 3 (Reuters) - " + BODY + " Copyright 2026 The Example. All rights reserved.",
                        "Freighters aground",
                        "PARIS, March 4 (Reuters) - " + BODY + " Copyright 2026 Evening News. All rights reserved."))
                .isTrue();
        assertThat(areOne(TITLE, LEAD + " © 2026 Channel 4", TITLE, LEAD + " © 2026 Channel 5"))
                .isTrue();
    }

    static Stream<Arguments> others() {
        return Stream.of(
                arguments("another place", BODY.replace("Northport", "Southport")),
                arguments("another day", BODY.replace("Tuesday", "Friday")),
                arguments("another figure", BODY.replace("14", "15")),
                arguments("the opposite", BODY.replace("was closed", "was opened")),
                arguments("a condition", BODY.replace("authority said.", "authority said by mistake.")),
                arguments("a denial", BODY.replace("was closed", "was not closed")),
                arguments("a late figure", BODY.replace("2019", "2021")),
                arguments(
                        "new news over old background",
                        "The harbour of Northport opened again on Friday, its mayor said." + MIDDLE + END));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("others")
    void anotherFactIsAnotherStoryEvenUnderTheSameHeadline(String change, String body) {
        assertThat(areOne(TITLE, BODY, TITLE, body)).as(change).isFalse();
    }

    @Test
    void aCorrectionIsToldHoweverLittleItChanges() {
        assertThat(areOne(TITLE, BODY, "CORRECTED-" + TITLE, BODY.replace("a week", "a month")))
                .isFalse();
    }

    @Test
    void twoFirmsResultsAndTwoDaysPricesShareOnlyATemplate() {
        String results =
                "%s said that its profit rose in the third quarter, as demand for its products grew at home and abroad. The"
                        + " board has declared the usual dividend, and expects the whole year to be better than the last.";
        String prices =
                "The exchange has published its closing prices for the day, which are in euros a tonne and leave out tax,"
                        + " freight and the cost of storage at the port. Wheat %s, barley %s, maize 190.";

        assertThat(areOne(
                        "Profit up",
                        results.formatted("Acme Corp (ACM)"),
                        "Profit up",
                        results.formatted("Zenith Corp (ZEN)")))
                .isFalse();
        assertThat(areOne("Grain", prices.formatted(212, 180), "Grain", prices.formatted(214, 180)))
                .isFalse();
        assertThat(areOne("Grain", prices.formatted("at -2", 180), "Grain", prices.formatted("at 2", 180)))
                .isFalse();
    }

    @Test
    void theSameBodySaysNothingWhereTheSubjectIsInTheHeadline() {
        String notice = "Quarterly dividend 20 cents, as before. Pay April 15, record March 23.";
        String paywall =
                "This article is for subscribers only. Log in to read on, or try a month for free and cancel whenever you like."
                        + " Your support keeps our newsroom independent.";

        assertThat(areOne("Acme sets dividend", notice, "Zenith sets dividend", notice))
                .isFalse();
        assertThat(areOne("Acme sets dividend", notice, "Acme Corp sets quarterly dividend", notice))
                .isTrue();
        assertThat(areOne("Mayor resigns", paywall, "Bridge reopens", paywall)).isFalse();
        assertThat(areOne("Market report", "", "Market report", "")).isFalse();
        assertThat(new StoryText("Nurse in Northport", BODY, true)
                        .isCopyOf(new StoryText("Driver in Northport", BODY, true)))
                .isFalse();
    }

    @Test
    void aScriptWithoutSpacesIsComparedToo() {
        String body = "北港于周二因风暴关闭，两艘货轮被推上防波堤。港务局表示无人受伤，船员已被海岸警卫队救上岸。潜水员将在风势减弱后检查船体。";

        assertThat(areOne("北港因风暴关闭", body, "风暴袭击北港", body + "版权所有。")).isTrue();
        assertThat(areOne("北港因风暴关闭", body, "南港因风暴关闭", body.replace("北港", "南港"))).isFalse();
    }

    /** Both ways, and by way of a key. */
    private static boolean areOne(String title, String body, String otherTitle, String otherBody) {
        StoryText one = new StoryText(title, body, false);
        StoryText other = new StoryText(otherTitle, otherBody, false);
        assertThat(one.isCopyOf(other)).isEqualTo(other.isCopyOf(one));
        return one.isCopyOf(other) && !Collections.disjoint(one.keys(), other.keys());
    }
}

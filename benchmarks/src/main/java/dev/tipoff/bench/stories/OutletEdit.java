package dev.tipoff.bench.stories;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/** What an outlet does to an agency's story. */
enum OutletEdit {
    /** The agency's with an addition, one of the first words of the text, or one that has nothing of either. */
    HEADLINE {
        @Override
        Copy apply(Copy story, Random random) {
            List<String> words = WORD_GAP.splitAsStream(story.body())
                    .limit(14)
                    .filter(any -> random.nextInt(3) > 0)
                    .toList();
            return new Copy(
                    pick(
                            random,
                            story.title() + ": what we know",
                            "Report: " + String.join(" ", words),
                            "Few saw this coming"),
                    story.body());
        }
    },
    DATELINE {
        @Override
        Copy apply(Copy story, Random random) {
            String dateline = pick(
                    random,
                    "NEW YORK (Reuters) - ",
                    "LONDON, March 3 — ",
                    "By a Staff Writer\n\nCHICAGO -- ",
                    "Frankfurt am Main (dpa) – ",
                    "WASHINGTON: ");
            return new Copy(story.title(), dateline + story.body());
        }
    },
    /** To between 40% and 90%: at the end of a sentence, or in the middle of one as feeds do. */
    CUT_ENDING {
        @Override
        Copy apply(Copy story, Random random) {
            String body = story.body();
            int length = (int) (body.length() * (0.4 + 0.5 * random.nextDouble()));
            boolean whole = random.nextBoolean();
            int end = body.indexOf(whole ? ".\n" : " ", length);
            return end < 0 ? story : new Copy(story.title(), body.substring(0, end) + (whole ? "." : " …"));
        }
    },
    FOOTER {
        @Override
        Copy apply(Copy story, Random random) {
            String footer = pick(
                    random,
                    "Copyright 1987 The Evening Example. All rights reserved.",
                    "Sign up for our morning newsletter, and get the news of the day before your first coffee.",
                    "This story was not edited by our staff. It comes from a syndicated feed. Read more at example.org.",
                    "(Reporting by the markets desk)");
            return new Copy(story.title(), story.body() + "\n\n" + footer);
        }
    };

    record Copy(String title, String body) {}

    private static final Pattern WORD_GAP = Pattern.compile("\\s+");

    abstract Copy apply(Copy story, Random random);

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

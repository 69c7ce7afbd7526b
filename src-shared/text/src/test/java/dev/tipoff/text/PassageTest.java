package dev.tipoff.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class PassageTest {

    private static final String FILLER = "Nothing of note happens in this sentence. ".repeat(20);

    @Test
    void itShowsTheMostDifferentMatchesFromTheStartOfTheirSentence() {
        String text = "Oil, oil and oil. " + FILLER + "Then the oil met the pipeline. " + FILLER;

        assertThat(passage(text, "(?i)oil|pipeline").text())
                .startsWith("Then the oil met the pipeline. Nothing")
                .endsWith("sentence.")
                .hasSizeLessThanOrEqualTo(Passage.LENGTH);
    }

    @Test
    void aCutInsideASentenceIsBetweenWordsAndIsShown() {
        String words = "word ".repeat(100);

        assertThat(passage(words + "oil " + words, "oil").text()).matches("… (word )+oil (word )+…");
    }

    @Test
    void aTextWithoutSpacesIsCutBetweenWholeCharacters() {
        String text = "𠮷".repeat(500) + "あ津波" + "𠮷".repeat(500);

        assertThat(passage(text, "津波").text()).matches("… 𠮷+あ津波𠮷+ …");
    }

    private static Snippet passage(String text, String matches) {
        BitSet matched = new BitSet();
        Pattern.compile(matches).matcher(text).results().forEach(match -> matched.set(match.start(), match.end()));
        return Passage.best(text, matched);
    }
}

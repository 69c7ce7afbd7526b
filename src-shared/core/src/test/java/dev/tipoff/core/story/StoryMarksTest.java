package dev.tipoff.core.story;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoryMarksTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://example.org/a           | http://WWW.Example.org/a/                   | true
            https://example.org/a?p=1&q=2   | https://example.org:443/a?q=2&utm_id=x&p=1  | true
            https://example.org/a           | https://m.example.org/a?fbclid=x#comments   | true
            https://example.org/a           | https://example.org/a#ref=rss               | true
            https://example.org/a           | https://example.org/A                       | false
            https://example.org/a           | https://example.com/a                       | false
            https://example.org/?p=1        | https://example.org/?p=2                    | false
            https://example.org/live#post-1 | https://example.org/live#post-2             | false
            https://example.org/#/read?id=1 | https://example.org/#/read?id=2             | false
            """)
    void twoUrlsAreOnePageOrNot(String one, String other, boolean same) {
        String page = StoryMarks.of(null, one).page();
        assertThat(page).isNotNull();
        assertThat(page.equals(StoryMarks.of(null, other).page())).isEqualTo(same);
    }

    @Test
    void aFrontPageIsNoStory() {
        assertThat(StoryMarks.of(null, "https://example.org/?utm_source=feed")).isEqualTo(StoryMarks.NONE);
    }
}

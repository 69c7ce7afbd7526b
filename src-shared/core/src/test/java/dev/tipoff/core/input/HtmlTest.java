package dev.tipoff.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

class HtmlTest {

    private static final List<String> PIECES = List.of(
            "<p>",
            "</p>",
            "<div>",
            "</div>",
            "<ul><li>",
            "<li>",
            "</ul>",
            "<br>",
            "<hr>",
            "<b>",
            "</b>",
            "<h2>",
            "</h2>",
            "<sup>1</sup>",
            "<table><tr><td>",
            "<td>",
            "</table>",
            "<img>",
            " ",
            "\n",
            "&nbsp;",
            "one",
            "two",
            "three.");

    /** Or every article that a feed or a CMS gives again after the upgrade would count as edited. */
    @Test
    void withoutItsSeparatorsATextIsTheOneThatWasHashedBefore() {
        Random random = new Random(5);
        for (int round = 0; round < 3000; round++) {
            String html = String.join(
                    "",
                    random.ints(random.nextInt(12), 0, PIECES.size())
                            .mapToObj(PIECES::get)
                            .toList());

            assertThat(Html.withoutSeparators(Html.text(html)))
                    .as(html)
                    .isEqualTo(Text.lines(Jsoup.parse(html).body().text()));
        }
    }
}

package dev.tipoff.bench.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tipoff.bench.words.WordRecall.Count;
import dev.tipoff.bench.words.WordRecall.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WordRecallTest {

    @Test
    void countsWhatEachFindsByLanguage(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("cases.jsonl"),
                List.of(
                        "\uFEFF" + line("child", "en", "Two children", true),
                        line("university", "en-GB", "The universe", false),
                        "",
                        line("Haus", "DE", "Die Häuser", true),
                        line("Haus", "de", "Das Haus", false),
                        line("학교", "ko", "학교에서 배운다", true),
                        line("ustawa", "pl", "Nowe ustawy", true)));

        List<Result> results = WordRecall.measure(WordCase.read(file));

        assertThat(results)
                .extracting(Result::language, Result::all, Result::ours, Result::takesFewLookAlikes)
                .containsExactly(
                        tuple("en", new Count(1, 1), new Count(1, 0), true),
                        tuple("de", new Count(1, 1), new Count(1, 1), false),
                        tuple("ko", new Count(1, 0), new Count(1, 0), true),
                        tuple("pl", new Count(1, 0), new Count(1, 0), true));
        assertThat(results.subList(0, 3))
                .extracting(Result::stock)
                .containsExactly(new Count(0, 1), new Count(1, 1), new Count(1, 0));
    }

    @Test
    void aLineThatIsNoCaseIsNamed(@TempDir Path folder) throws IOException {
        Path file =
                Files.write(folder.resolve("cases.jsonl"), List.of(line("a", "en", "A", true), "{\"query\":\"b\"}"));

        assertThatThrownBy(() -> WordCase.read(file)).hasMessageContaining("line 2: A case needs");
    }

    private static String line(String query, String language, String title, boolean matches) {
        return """
                {"query":"%s","language":"%s","article":{"id":"1","title":"%s","language":"%2$s"},"matches":%s}""".formatted(query, language, title, matches);
    }
}

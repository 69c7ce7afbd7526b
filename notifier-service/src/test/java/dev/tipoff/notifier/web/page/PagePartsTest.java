package dev.tipoff.notifier.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.i18n.Messages;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.notifier.web.editor.MatchVolume;
import dev.tipoff.notifier.web.editor.Preview;
import dev.tipoff.notifier.web.manage.ChangeNotice;
import dev.tipoff.search.articles.ArticleSearch.DayCount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagePartsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    0 | 198.51.100.7                      | 192.0.2.1
                    1 | 198.51.100.7                      | 198.51.100.7
                    1 | 203.0.113.9, 198.51.100.7         | 198.51.100.7
                    2 | 203.0.113.9, 198.51.100.7, 1.1.1.1 | 198.51.100.7
                    2 | 198.51.100.7                      | 192.0.2.1
                    1 | 198.51.100.7:4711                 | 198.51.100.7
                    1 | ::ffff:198.51.100.7               | 198.51.100.7
                    1 | [2001:db8:0:1::5]:443             | 2001:db8:0:1:ffff::9
                    1 | nonsense                          | other nonsense
                    """)
    void theClientIsWhomTheOutermostOwnProxySaw(int proxies, String forwardedFor, String sameAs) {
        assertThat(ClientAddresses.of("192.0.2.1", List.of(forwardedFor), proxies))
                .isEqualTo(ClientAddresses.of(sameAs, List.of(), 0))
                .isNotEqualTo(ClientAddresses.of("198.51.100.8", List.of(), 0))
                .isNotEqualTo(ClientAddresses.of("2001:db8:0:2::5", List.of(), 0));
    }

    @ParameterizedTest
    @CsvSource({
        "30, 4, IMMEDIATE, 4, false",
        "30, 5, IMMEDIATE, 5, true",
        "30, 5, HOURLY, 5, false",
        "30, 12, HOURLY, 12, true",
        "30, 90, DAILY, 90, false",
        "10, 6, IMMEDIATE, 6, true",
        "1, 7, IMMEDIATE, 1, false"
    })
    void aDigestIsSuggestedByTheRateSinceTheFirstMatch(
            int busyDays, int each, Frequency frequency, int perDay, boolean suggested) {
        List<DayCount> days = IntStream.range(0, 30)
                .mapToObj(i -> new DayCount(LocalDate.EPOCH.plusDays(i), i < 30 - busyDays ? 0 : each))
                .toList();
        MatchVolume volume =
                MatchVolume.of(days, frequency, LocalDate::toString).orElseThrow();

        assertThat(volume.perDay()).isEqualTo(perDay);
        assertThat(volume.suggestDigest()).isEqualTo(suggested);
    }

    @Test
    void aFaultIsMarkedByCharactersAndNotByUtf16Units() {
        assertThat(Preview.Fault.of("🌀 storm (red alert", new QueryError("Unmatched", 8), "Unmatched"))
                .isEqualTo(new Preview.Fault("Unmatched", "🌀 storm ", "(red", " alert"));
    }

    @Test
    void everyWordThatAPageAsksForExists() throws IOException {
        List<String> wanted = new ArrayList<>();

        Pattern use = Pattern.compile("\\{words:(\\w+)");
        try (Stream<Path> templates = Files.list(Path.of("src/main/resources/templates/pages"))) {
            for (Path template : templates.toList()) {
                use.matcher(Files.readString(template)).results().forEach(found -> wanted.add(found.group(1)));
            }
        }
        for (PageError.Kind kind : PageError.Kind.values()) {
            wanted.addAll(List.of(key("trouble", kind), key("trouble", kind) + "_text"));
        }
        Stream.of(ChangeNotice.values()).forEach(done -> wanted.add(key("done", done)));
        Stream.of(AlertStatus.values()).forEach(status -> wanted.add(key("status", status)));

        Pattern said = Pattern.compile("(?:say|notice)\\(\\s*\"(\\w+)\"[,)]");
        try (Stream<Path> sources = Files.walk(Path.of("src/main/java"))) {
            for (Path source : sources.filter(Files::isRegularFile).toList()) {
                said.matcher(Files.readString(source)).results().forEach(found -> wanted.add(found.group(1)));
            }
        }

        assertThat(wanted).hasSizeGreaterThan(150);
        assertThat(Messages.bundle("pages", "en").keySet())
                .containsAll(
                        wanted.stream().filter(key -> !key.equals("language")).toList());
    }

    private static String key(String set, Enum<?> member) {
        return set + "_" + member.name().toLowerCase(Locale.ROOT);
    }
}

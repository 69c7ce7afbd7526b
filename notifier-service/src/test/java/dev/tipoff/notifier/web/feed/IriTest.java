package dev.tipoff.notifier.web.feed;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IriTest {

    @ParameterizedTest
    @CsvSource(delimiter = ' ', quoteCharacter = '`', textBlock = """
            https://example.org/a?b=c&d=%2F#top https://example.org/a?b=c&d=%2F#top
            HTTP://example.org HTTP://example.org
            https://example.org/"><b> https://example.org/%22%3E%3Cb%3E
            https://example.org/100%?a[]=1|2#x#y https://example.org/100%25?a%5B%5D=1%7C2#x%23y
            https://zürich.example/é😀$1\\ https://zürich.example/%C3%A9%F0%9F%98%80$1%5C
            https://[2001:db8::1]:8443/a https://[2001:db8::1]:8443/a
            """)
    void encodesWhatALinkMayNotHoldAndNothingElse(String url, String link) {
        assertThat(Iri.of(url)).isEqualTo(link);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"javascript:alert(1)", "javascript://https://example.org", "//example.org", "https://a<b>/", ""})
    void givesNothingForWhatIsNoWebAddress(String url) {
        assertThat(Iri.of(url)).isNull();
    }
}

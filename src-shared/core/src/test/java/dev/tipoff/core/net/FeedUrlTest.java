package dev.tipoff.core.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.input.BadInput;
import io.smallrye.common.net.Inet;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here resolves a name or opens a connection. */
class FeedUrlTest {

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ' https://example.org/rss#top '        ; https://example.org/rss
            feed://example.org/rss                 ; http://example.org/rss
            feed:https://example.org/rss           ; https://example.org/rss
            FEED://https://example.org/rss         ; https://example.org/rss
            itpc://example.org/rss                 ; http://example.org/rss
            example.org/rss?a=1                    ; https://example.org/rss?a=1
            https://bücher.example/neu/für         ; https://xn--bcher-kva.example/neu/f%C3%BCr
            https://example.org/?q=a b|c&n[]=5%    ; https://example.org/?q=a%20b%7Cc&n%5B%5D=5%25
            https://me@example.org:pw@example.org/ ; https://me%40example.org:pw@example.org/
            http://[2001:db8::1]:8080/a%20b        ; http://[2001:db8::1]:8080/a%20b
            """)
    void takesWhatPeoplePasteAndReadersExport(String typed, String url) {
        assertThat(FeedUrl.typed(typed).value()).isEqualTo(url);
        assertThat(FeedUrl.typed(url).value()).isEqualTo(url);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "s3cret", "ftp://me:s3cret@example.org/", "https://me:s3cret@/", "user/1/label/s3cret"})
    void refusesTheRestWithoutRepeatingIt(String typed) {
        assertThatThrownBy(() -> FeedUrl.typed(typed))
                .isInstanceOf(BadInput.class)
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void showsNoLogin() {
        FeedUrl url = FeedUrl.typed("https://me:s3cret@Example.org:8443/@desk?key=k");

        assertThat(url.masked()).isEqualTo("https://***@Example.org:8443/@desk?key=k");
        assertThat(url).hasToString("https://example.org:8443");
    }

    @Test
    void spellingsOfOneFeedShareAKey() {
        assertThat(keys("http://example.org/rss?a=1", "https://EXAMPLE.org:443/rss/?a=1"))
                .hasSize(1);
        assertThat(keys("https://me:old@example.org", "https://me:new@example.org/"))
                .hasSize(1);
        assertThat(keys(
                        "example.org/a",
                        "example.org/A",
                        "example.org/a?b",
                        "example.org:81/a",
                        "http://me@example.org/a"))
                .hasSize(5);
    }

    @Test
    void theGuardJudgesItsHostAndTheAddressesOfItsName() {
        AddressGuard guard = new AddressGuard(List.of("10.1.0.0/16"));
        FeedUrl named = FeedUrl.typed("https://me:s3cret@example.org/");
        InetAddress refused = Inet.parseInetAddressOrFail("10.2.0.1");
        InetAddress allowed = Inet.parseInetAddressOrFail("10.1.0.1");

        assertThat(guard.choose(named, List.of(refused, allowed))).isEqualTo(allowed);
        assertThatThrownBy(() -> guard.choose(named, List.of(refused)))
                .hasMessageContaining("example.org, which is not a public address")
                .hasMessageNotContaining("s3cret");
        assertThatThrownBy(() -> guard.check(FeedUrl.typed("http://[::1]/"))).isInstanceOf(BadInput.class);
    }

    private static List<String> keys(String... urls) {
        return Stream.of(urls).map(url -> FeedUrl.typed(url).key()).distinct().toList();
    }
}

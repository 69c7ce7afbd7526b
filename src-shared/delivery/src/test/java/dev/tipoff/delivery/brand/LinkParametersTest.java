package dev.tipoff.delivery.brand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.schedule.Frequency;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkParametersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        https://example.org/a                   | https://example.org/a?utm_source=bote&utm_campaign=daily
        https://example.org/a?id=1#part?x       | https://example.org/a?id=1&utm_source=bote&utm_campaign=daily#part?x
        https://example.org/a?utm_source=own    | https://example.org/a?utm_source=own&utm_campaign=daily
        https://example.org/a?not_utm_source=1  | https://example.org/a?not_utm_source=1&utm_source=bote&utm_campaign=daily
        """)
    void theyGoBeforeTheFragmentAndReplaceNothing(String url, String link) {
        assertThat(of("?utm_source={publication}&utm_campaign={frequency}").addTo(url, Frequency.DAILY))
                .isEqualTo(link);
    }

    @ParameterizedTest
    @ValueSource(strings = {"utm_source", "a=b c", "a={reader}", "a=b#c", "a=\"><script>"})
    void whatIsNoQueryStringIsRefusedByName(String setting) {
        assertThatThrownBy(() -> of(setting)).hasMessageContaining("tipoff.brand.link-parameters");
    }

    private static LinkParameters of(String setting) {
        return LinkParameters.of(
                new LayeredBrand.Setting<>("tipoff.brand.link-parameters", setting), new Publication("bote"));
    }
}

package dev.tipoff.core.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.input.BadInput;
import io.smallrye.common.net.Inet;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Judges addresses alone. Nothing here resolves a name or opens a connection. */
class AddressGuardTest {
    private final AddressGuard guard = new AddressGuard(List.of());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.1.2.3",
                "100.64.0.1",
                "127.0.0.1",
                "127.255.0.9",
                "169.254.10.10",
                "172.16.0.1",
                "172.31.255.255",
                "192.168.1.1",
                "198.18.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::ffff:10.0.0.1",
                "64:ff9b::a00:1",
                "2002:a00:1::",
                "2001::1",
                "fc00::1",
                "fd12::1",
                "fe80::1",
                "ff02::1"
            })
    void refusesWhatIsNotPublic(String address) {
        assertThat(guard.admits(Inet.parseInetAddressOrFail(address))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"9.255.255.255", "11.0.0.0", "100.128.0.0", "172.32.0.0", "223.255.255.255", "2a00::1"})
    void admitsWhatLiesJustOutside(String address) {
        assertThat(guard.admits(Inet.parseInetAddressOrFail(address))).isTrue();
    }

    @Test
    void admitsTheAllowedNetworksAlone() {
        AddressGuard lenient = new AddressGuard(List.of("10.1.0.0/16", " fd12::/16"));

        assertThat(Stream.of("10.1.2.3", "10.2.0.1", "fd12::1", "fd13::1", "127.0.0.1")
                        .filter(address -> lenient.admits(Inet.parseInetAddressOrFail(address))))
                .containsExactly("10.1.2.3", "fd12::1");
    }

    @Test
    void choosesThePublicAddressOfAName() {
        WebhookUrl url = WebhookUrl.parse("https://example.org/hook");
        InetAddress inner = Inet.parseInetAddressOrFail("10.0.0.1");
        InetAddress outer = Inet.parseInetAddressOrFail("11.0.0.1");

        assertThat(guard.choose(url, List.of(inner, outer))).isEqualTo(outer);
        assertThatThrownBy(() -> guard.choose(url, List.of(inner)))
                .hasMessageContaining("tipoff.webhooks.allowed-networks");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://localhost/", "http://App.Localhost./", "http://10.0.0.1:81/", "https://[::1]/"})
    void refusesAUrlThatNeedsNoLookUp(String url) {
        assertThatThrownBy(() -> guard.check(WebhookUrl.parse(url)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("not a public address");
    }

    @Test
    void namesASettingThatIsNoNetwork() {
        assertThatThrownBy(() -> new AddressGuard(List.of("intranet")))
                .hasMessageContainingAll("tipoff.webhooks.allowed-networks", "intranet");
    }
}

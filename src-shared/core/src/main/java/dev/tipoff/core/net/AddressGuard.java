package dev.tipoff.core.net;

import dev.tipoff.core.alert.WebhookUrl;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import io.smallrye.common.net.CidrAddress;
import io.smallrye.common.net.Inet;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Keeps webhooks and the feeds of the API out of private networks, save those that {@code
 * tipoff.webhooks.allowed-networks} names.
 */
@Singleton
public class AddressGuard {

    private static final String WEBHOOK = "webhookUrl";
    private static final String FEED = "The feed's URL";

    // Not static: a native image cannot hold an address that was made while it was built.
    private final List<CidrAddress> routed = networks("0.0.0.0/0", "2000::/3");

    /** What IANA's special-purpose registries set aside within those, with multicast and the ranges that tunnel IPv4. */
    private final List<CidrAddress> special = networks(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
            "3fff::/20");

    private final List<CidrAddress> allowed;

    @Inject
    AddressGuard(NetworkSettings settings) {
        this(settings.allowedNetworks().orElse(List.of()));
    }

    public AddressGuard(List<String> allowedNetworks) {
        this.allowed = networks(allowedNetworks.toArray(String[]::new));
    }

    /** Refuses what can be told without asking DNS. Each call checks the address that it connects to. */
    public void check(WebhookUrl url) {
        check(WEBHOOK, url.host());
    }

    public void check(FeedUrl url) {
        check(FEED, url.host());
    }

    /** The first of a host's addresses that may be called. */
    public InetAddress choose(WebhookUrl url, List<InetAddress> addresses) {
        return choose(WEBHOOK, url.host(), addresses);
    }

    public InetAddress choose(FeedUrl url, List<InetAddress> addresses) {
        return choose(FEED, url.host(), addresses);
    }

    private void check(String what, String host) {
        boolean local = host.toLowerCase(Locale.ROOT).matches("(.*\\.)?localhost\\.?");
        InetAddress literal = Inet.parseInetAddress(local ? "127.0.0.1" : host);
        if (literal != null && !admits(literal)) {
            throw refusal(what, host);
        }
    }

    private InetAddress choose(String what, String host, List<InetAddress> addresses) {
        return addresses.stream().filter(this::admits).findFirst().orElseThrow(() -> refusal(what, host));
    }

    boolean admits(InetAddress address) {
        return within(allowed, address) || (within(routed, address) && !within(special, address));
    }

    private static BadInput refusal(String what, String host) {
        return new BadInput(what + " leads to " + host
                + ", which is not a public address. List its network in tipoff.webhooks.allowed-networks to allow it.");
    }

    private static boolean within(List<CidrAddress> networks, InetAddress address) {
        return networks.stream().anyMatch(network -> network.matches(address));
    }

    private static List<CidrAddress> networks(String... texts) {
        return Stream.of(texts)
                .map(text -> Optional.ofNullable(Inet.parseCidrAddress(text.strip()))
                        .orElseThrow(() -> new BadInput("tipoff.webhooks.allowed-networks has " + Text.quote(text)
                                + ", which is not a network such as 10.0.0.0/8.")))
                .toList();
    }
}

package dev.tipoff.notifier.web.page;

import io.netty.util.NetUtil;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells who a request comes from, for the limits. */
@Singleton
public class ClientAddresses {

    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[\\d.]+):\\d+");
    private static final int NETWORK_BYTES = 8;

    private final int proxies;

    ClientAddresses(PageSettings settings) {
        this.proxies = settings.proxies();
    }

    public String of(HttpServerRequest request) {
        return of(request.remoteAddress().hostAddress(), request.headers().getAll("X-Forwarded-For"), proxies);
    }

    /** Each proxy appends the address that it saw. Whatever stands before those is the client's own claim. */
    public static String of(String peer, List<String> forwardedFor, int proxies) {
        List<String> hops = forwardedFor.stream()
                .flatMap(header -> Stream.of(header.split(",", -1)))
                .map(String::strip)
                .toList();
        return network(proxies > 0 && hops.size() >= proxies ? hops.get(hops.size() - proxies) : peer);
    }

    /** One IPv6 customer has a whole /64. */
    private static String network(String address) {
        Matcher withPort = WITH_PORT.matcher(address);
        byte[] bytes = NetUtil.createByteArrayFromIpAddressString(withPort.matches() ? withPort.group(1) : address);
        try {
            // This turns an IPv4 address in IPv6 form back into four bytes, and refuses what was no address.
            byte[] plain = InetAddress.getByAddress(bytes).getAddress();
            return HexFormat.of().formatHex(plain, 0, Math.min(plain.length, NETWORK_BYTES));
        } catch (UnknownHostException e) {
            return "unknown";
        }
    }
}

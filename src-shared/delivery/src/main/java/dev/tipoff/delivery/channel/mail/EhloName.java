package dev.tipoff.delivery.channel.mail;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.regex.Pattern;

/** What we call ourselves to the relay: this host's full name, or else its address in brackets (RFC 5321, 4.1.4). */
final class EhloName {
    private static final Pattern FULL_NAME =
            Pattern.compile("(?i)(?!localhost\\.)([a-z0-9][a-z0-9-]*\\.)+[a-z][a-z0-9-]*");

    private EhloName() {}

    static String ofThisHost(String senderDomain) {
        try {
            return of(InetAddress.getLocalHost(), senderDomain);
        } catch (UnknownHostException e) {
            return of(InetAddress.getLoopbackAddress(), senderDomain);
        }
    }

    /** Never the sender's domain: a relay that hosts it takes a client of that name for an impostor. */
    static String of(InetAddress host, String senderDomain) {
        String name = host.getHostName();
        if (FULL_NAME.matcher(name).matches() && !name.equalsIgnoreCase(senderDomain)) {
            return name;
        }
        String address = host.getHostAddress().replaceFirst("%.*", "");
        return host instanceof Inet6Address ? "[IPv6:" + address + "]" : "[" + address + "]";
    }
}

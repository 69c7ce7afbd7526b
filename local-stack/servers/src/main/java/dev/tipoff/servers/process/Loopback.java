package dev.tipoff.servers.process;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Ports on the one address that everything local binds to. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

    private Loopback() {}

    public static String address(int port) {
        return HOST + ":" + port;
    }

    @SuppressWarnings("AddressSelection") // A literal has one address, and the JDK's loopback may be the IPv6 one.
    public static InetSocketAddress socket(int port) {
        return new InetSocketAddress(HOST, port);
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(socket(port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    /**
     * A free port that this JVM has not been given before. It is below the range that outgoing connections draw from,
     * so none of them can take it before its server binds, or while its server is down.
     */
    public static int freePort() {
        return ThreadLocalRandom.current()
                .ints(1000, 20_000, 32_768)
                .filter(port -> HANDED_OUT.add(port) && isFree(port))
                .findFirst()
                .orElseThrow(() -> new LaunchFailure("No port on " + HOST + " is free."));
    }
}

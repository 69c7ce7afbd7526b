package dev.tipoff.servers.process;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;

/** How to tell that a process can take work. */
public sealed interface Readiness {
    boolean reached(ProcessLog log);

    /** A GET of this path on loopback gives 200. */
    record Answers(int port, String path) implements Readiness {
        @Override
        public boolean reached(ProcessLog log) {
            try {
                URI uri = URI.create("http://" + Loopback.address(port) + path);
                HttpURLConnection request = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
                request.setConnectTimeout(1000);
                request.setReadTimeout(10_000);
                try {
                    return request.getResponseCode() == HttpURLConnection.HTTP_OK;
                } finally {
                    request.disconnect();
                }
            } catch (IOException notYet) {
                return false;
            }
        }
    }

    /** This port on loopback accepts a connection. */
    record Listens(int port) implements Readiness {
        @Override
        public boolean reached(ProcessLog log) {
            try (Socket socket = new Socket(Proxy.NO_PROXY)) {
                socket.connect(Loopback.socket(port), 1000);
                return true;
            } catch (IOException notYet) {
                return false;
            }
        }
    }

    /** This run has logged the text. */
    record Logs(String text) implements Readiness {
        @Override
        public boolean reached(ProcessLog log) {
            return log.opensWith(text);
        }
    }
}

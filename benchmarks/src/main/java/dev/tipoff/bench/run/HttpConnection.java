package dev.tipoff.bench.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.system.client.Api;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One kept-alive HTTP connection. The JDK's client would take more of the processor than the server that it measures. */
public final class HttpConnection implements AutoCloseable {

    private static final Pattern LENGTH = Pattern.compile("(?i)\r\ncontent-length: *(\\d+)");

    private final Socket socket;
    private final InputStream in;
    private final String headers;

    public HttpConnection(String url, Optional<String> key) {
        URI server = URI.create(url);
        headers = "Host: " + server.getAuthority() + "\r\nContent-Type: application/json\r\n"
                + key.map(bearer -> "Authorization: Bearer " + bearer + "\r\n").orElse("");
        try {
            socket = new Socket(server.getHost(), server.getPort());
            socket.setTcpNoDelay(true);
            in = new BufferedInputStream(socket.getInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static HttpConnection to(Api api) {
        return new HttpConnection(api.url(), Optional.of(api.key()));
    }

    public String get(String path) {
        return send("GET", path, "");
    }

    /** The body is ASCII. */
    public String send(String method, String path, String body) {
        try {
            socket.getOutputStream()
                    .write((method + " " + path + " HTTP/1.1\r\n" + headers + "Content-Length: " + body.length()
                                    + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            String head = through("\r\n\r\n");
            Matcher length = LENGTH.matcher(head);
            if (!head.startsWith("HTTP/1.1 200")) {
                throw new BenchFailure(path + " was answered with " + head);
            }
            return new String(length.find() ? in.readNBytes(Integer.parseInt(length.group(1))) : chunks(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] chunks() throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(through("\r\n").strip(), 16);
            body.writeBytes(in.readNBytes(size));
            through("\r\n");
        } while (size > 0);
        return body.toByteArray();
    }

    private String through(String end) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf(end, head.length() - end.length()) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException("The server closed the connection");
            }
            head.append((char) next);
        }
        return head.toString();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

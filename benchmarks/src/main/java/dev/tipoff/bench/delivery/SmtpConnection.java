package dev.tipoff.bench.delivery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tipoff.servers.process.Loopback;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;

/** One kept-open SMTP connection to a relay on this machine. */
final class SmtpConnection implements AutoCloseable {
    private final Socket socket = new Socket();
    private final BufferedReader replies;

    SmtpConnection(int port) throws IOException {
        socket.setTcpNoDelay(true);
        socket.connect(Loopback.socket(port));
        replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
        expectConsent();
        command("HELO localhost");
    }

    /** A mail as it goes after {@code DATA}. */
    static byte[] data(byte[] mail) {
        return (new String(mail, ISO_8859_1).stripTrailing().replace("\r\n.", "\r\n..") + "\r\n.\r\n")
                .getBytes(ISO_8859_1);
    }

    void send(String recipient, byte[] data) throws IOException {
        command("MAIL FROM:<bench@example.org>");
        command("RCPT TO:<" + recipient + ">");
        command("DATA");
        socket.getOutputStream().write(data);
        expectConsent();
    }

    @Override
    public void close() throws IOException {
        try (socket) {
            command("QUIT");
        }
    }

    private void command(String line) throws IOException {
        socket.getOutputStream().write((line + "\r\n").getBytes(ISO_8859_1));
        expectConsent();
    }

    private void expectConsent() throws IOException {
        String reply = replies.readLine();
        if (reply == null || !(reply.startsWith("2") || reply.startsWith("3"))) {
            throw new IOException("The relay answered " + reply);
        }
    }
}

package dev.tipoff.servers.inbox;

import dev.tipoff.servers.process.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.smtp.server.Session;

/**
 * An SMTP relay on loopback that delivers nowhere. Its replies can be scripted; a script runs on its connection's own
 * thread, so it may block to delay the reply.
 */
public final class Inbox implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 1000;

    private final int port;
    private final Queue<ReceivedMail> kept = new ConcurrentLinkedQueue<>();
    private final Consumer<ReceivedMail> consumer;
    private final AtomicInteger count = new AtomicInteger();
    private volatile Function<String, Reply> senderScript = sender -> Reply.accept();
    private volatile Function<String, Reply> recipientScript = recipient -> Reply.accept();
    private volatile Function<ReceivedMail, Reply> dataScript = mail -> Reply.accept();
    private UnaryOperator<SMTPServer.Builder> guard = UnaryOperator.identity();
    private @Nullable SMTPServer server;

    private Inbox(int port, @Nullable Consumer<ReceivedMail> consumer) {
        this.port = port == 0 ? Loopback.freePort() : port;
        this.consumer = consumer == null ? kept::add : consumer;
    }

    /** On a free port. */
    public static Inbox start() {
        return start(0);
    }

    public static Inbox start(int port) {
        Inbox inbox = new Inbox(port, null);
        inbox.resume();
        return inbox;
    }

    /** On a free port, keeping no mail: see {@link #start(int, Consumer)}. */
    public static Inbox start(Consumer<ReceivedMail> consumer) {
        return start(0, consumer);
    }

    /** Keeps no mail, and hands each to the consumer before it is acknowledged, from many threads at once. */
    public static Inbox start(int port, Consumer<ReceivedMail> consumer) {
        Inbox inbox = new Inbox(port, consumer);
        inbox.resume();
        return inbox;
    }

    /** On a free port, taking mail only after STARTTLS and this login. */
    public static Inbox startGuarded(SSLContext tls, String user, String password) {
        Inbox inbox = new Inbox(0, null);
        inbox.guard = builder -> builder.requireTLS()
                .startTlsSocketFactory(tls)
                .requireAuth()
                .authenticationHandlerFactory(new EasyAuthenticationHandlerFactory((name, secret, context) -> {
                    if (!name.equals(user) || !secret.equals(password)) {
                        throw new LoginFailedException();
                    }
                }));
        inbox.resume();
        return inbox;
    }

    public int port() {
        return port;
    }

    /** Oldest first. */
    public List<ReceivedMail> mails() {
        return List.copyOf(kept);
    }

    /** Those for this address, in any letter case. */
    public List<ReceivedMail> mailsTo(String address) {
        return kept.stream()
                .filter(mail -> mail.recipient().equalsIgnoreCase(address))
                .toList();
    }

    /** How many have arrived, kept or not. */
    public int count() {
        return count.get();
    }

    public void onSender(Function<String, Reply> script) {
        senderScript = script;
    }

    public void onRecipient(Function<String, Reply> script) {
        recipientScript = script;
    }

    /** A mail counts as received once this script returns anything but a refusal. */
    public void onData(Function<ReceivedMail, Reply> script) {
        dataScript = script;
    }

    /** The relay goes down: open connections are closed, and scripts that block are interrupted. */
    public synchronized void stop() {
        if (server != null) {
            server.getExecutorService().shutdownNow();
            server.stop();
            server = null;
        }
    }

    /** The relay is back, on the same port and with the same mail and scripts. */
    public synchronized void resume() {
        if (server != null) {
            return;
        }
        SMTPServer fresh = guard.apply(SMTPServer.port(port))
                .bindAddress(Loopback.socket(port).getAddress())
                .hostName("localhost")
                .softwareName("Tipoff inbox")
                .maxConnections(MAX_CONNECTIONS)
                .backlog(MAX_CONNECTIONS)
                .connectionTimeoutMs(0)
                .executorService(Executors.newCachedThreadPool())
                .serverSocketFactory(NoDelayServerSocket::new)
                .messageHandlerFactory(context -> new Transaction((Session) context))
                .build();
        fresh.getCommandHandler().addCommand(new BulkDataCommand());
        fresh.start();
        server = fresh;
    }

    @Override
    public void close() {
        stop();
    }

    private final class Transaction implements MessageHandler {
        private final Session session;
        private final List<String> recipients = new ArrayList<>();

        Transaction(Session session) {
            this.session = session;
        }

        @Override
        public void from(String sender) throws RejectException {
            answer(senderScript.apply(sender));
        }

        @Override
        public void recipient(String recipient) throws RejectException {
            answer(recipientScript.apply(recipient));
            recipients.add(recipient);
        }

        @Override
        public @Nullable String data(InputStream data) throws RejectException, IOException {
            byte[] raw = data.readAllBytes();
            Reply outcome = Reply.accept();
            for (String recipient : recipients) {
                ReceivedMail mail = new ReceivedMail(recipient, raw, Instant.now());
                Reply reply = dataScript.apply(mail);
                if (!(reply instanceof Reply.Refuse)) {
                    consumer.accept(mail);
                    count.incrementAndGet();
                }
                if (!(reply instanceof Reply.Accept)) {
                    outcome = reply;
                }
            }
            answer(outcome);
            return null;
        }

        @Override
        public void done() {}

        private void answer(Reply reply) throws RejectException {
            if (reply instanceof Reply.Refuse refusal) {
                throw new RejectException(refusal.code(), refusal.text());
            }
            if (reply instanceof Reply.DropLine) {
                session.quit();
                throw new DropConnectionException();
            }
        }
    }

    private static final class NoDelayServerSocket extends ServerSocket {
        NoDelayServerSocket() throws IOException {}

        @Override
        public Socket accept() throws IOException {
            Socket socket = super.accept();
            socket.setTcpNoDelay(true);
            return socket;
        }
    }
}

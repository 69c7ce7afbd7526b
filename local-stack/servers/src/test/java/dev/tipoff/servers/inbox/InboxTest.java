package dev.tipoff.servers.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.tipoff.servers.process.Loopback;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InboxTest {
    private static final String MAIL = """
            Subject: =?UTF-8?Q?Schnee_in_Z=C3=BCrich?=
            List-Unsubscribe: <https://example.org/a>,
             <https://example.org/b>
            Content-Type: multipart/alternative; boundary=b

            --b
            Content-Type: text/plain; charset=utf-8
            Content-Transfer-Encoding: quoted-printable

            Z=C3=BCrich
            --b
            Content-Type: text/html; charset=utf-8

            <b>Zürich</b>
            --b--
            .""".replace("\n", "\r\n");

    private final Inbox inbox = Inbox.start();

    @AfterEach
    void close() {
        inbox.close();
    }

    @Test
    void keepsAMailAndDecodesItsParts() throws IOException {
        try (Client client = new Client(inbox)) {
            assertThat(client.send("ada@example.org")).startsWith("250");
        }

        assertThat(inbox.mailsTo("bob@example.org")).isEmpty();
        assertThat(inbox.mailsTo("ADA@example.org")).singleElement().satisfies(mail -> {
            assertThat(mail.subject()).isEqualTo("Schnee in Zürich");
            assertThat(mail.text()).isEqualTo("Zürich");
            assertThat(mail.html()).isEqualTo("<b>Zürich</b>");
            assertThat(mail.header("list-unsubscribe")).isEqualTo("<https://example.org/a>, <https://example.org/b>");
            assertThat(mail.header("Cc")).isNull();
        });
    }

    @Test
    void refusesSendersAndRecipientsAsScripted() throws IOException {
        inbox.onSender(from -> from.startsWith("spam") ? Reply.refuse(553, "5.7.1 Not you") : Reply.accept());
        inbox.onRecipient(to -> Reply.refuse(550, "5.1.1 No such user"));

        try (Client client = new Client(inbox)) {
            assertThat(client.say("MAIL FROM:<spam@example.org>")).isEqualTo("553 5.7.1 Not you");
            assertThat(client.say("MAIL FROM:<news@example.org>")).startsWith("250");
            assertThat(client.say("RCPT TO:<ada@example.org>")).isEqualTo("550 5.1.1 No such user");
        }
    }

    @Test
    void aConnectionGoesOnAfterARefusedMail() throws IOException {
        inbox.onData(mail -> mail.recipient().startsWith("ada") ? Reply.refuse(451, "Later") : Reply.accept());

        try (Client client = new Client(inbox)) {
            assertThat(client.send("ada@example.org")).isEqualTo("451 Later");
            assertThat(client.send("bob@example.org")).startsWith("250");
        }

        assertThat(inbox.mails()).extracting(ReceivedMail::recipient).containsExactly("bob@example.org");
    }

    @Test
    void aDroppedLineKeepsTheMailAndGivesNoAnswer() throws IOException {
        inbox.onData(mail -> Reply.dropLine());

        try (Client client = new Client(inbox)) {
            assertThat(client.send("ada@example.org")).isNull();
        }

        assertThat(inbox.count()).isEqualTo(1);
    }

    @Test
    void stopClosesConnectionsAndResumeReturnsOnTheSamePort() throws IOException {
        try (Client client = new Client(inbox)) {
            client.send("ada@example.org");
            inbox.stop();
            assertThat(client.replies.readLine()).isNull();
        }
        assertThatThrownBy(() -> new Client(inbox)).isInstanceOf(ConnectException.class);

        inbox.resume();

        try (Client client = new Client(inbox)) {
            client.send("bob@example.org");
        }
        assertThat(inbox.mails()).hasSize(2);
    }

    @Test
    void stopDoesNotWaitForAScriptThatBlocks() throws IOException {
        CountDownLatch entered = new CountDownLatch(1);
        inbox.onSender(from -> {
            entered.countDown();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return Reply.dropLine();
        });

        try (Client client = new Client(inbox)) {
            client.write("MAIL FROM:<news@example.org>");
            await().until(() -> entered.getCount() == 0);
            await().until(CompletableFuture.runAsync(inbox::stop)::isDone);
            assertThat(client.replies.readLine()).isNull();
        }
    }

    @Test
    void handsMailFromManyConnectionsToAConsumerAndKeepsNone() throws IOException {
        List<ReceivedMail> handed = new CopyOnWriteArrayList<>();
        try (Inbox sink = Inbox.start(handed::add)) {
            List<Client> clients = new ArrayList<>();
            for (int i = 0; i < 200; i++) {
                clients.add(new Client(sink));
            }
            for (Client client : clients) {
                client.send("ada@example.org");
                client.close();
            }

            assertThat(handed).hasSize(200);
            assertThat(sink.count()).isEqualTo(200);
            assertThat(sink.mails()).isEmpty();
        }
    }

    private static final class Client implements AutoCloseable {
        private final Socket socket = new Socket();
        private final BufferedReader replies;

        Client(Inbox inbox) throws IOException {
            socket.connect(Loopback.socket(inbox.port()));
            replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            replies.readLine();
            say("HELO test");
        }

        String send(String recipient) throws IOException {
            assertThat(say("MAIL FROM:<news@example.org>")).startsWith("250");
            assertThat(say("RCPT TO:<" + recipient + ">")).startsWith("250");
            assertThat(say("DATA")).startsWith("354");
            return say(MAIL);
        }

        String say(String line) throws IOException {
            write(line);
            return replies.readLine();
        }

        void write(String line) throws IOException {
            socket.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}

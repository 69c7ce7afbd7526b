package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.process.Loopback;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmtpRelayTest {
    private static final Map<String, String> SHORT_TIMEOUT = Map.of("tipoff.mail.timeout", "300ms");

    @Test
    void theExtensionsOwnSettingsApply() {
        List<String> senders = new CopyOnWriteArrayList<>();
        try (Inbox inbox = Inbox.start();
                TestMailer mailer = new TestMailer(
                        Loopback.freePort(),
                        Map.of(
                                "quarkus.mailer.port",
                                String.valueOf(inbox.port()),
                                "quarkus.mailer.bounce-address",
                                "bounces@example.org"))) {
            inbox.onSender(sender -> senders.add(sender) ? Reply.accept() : Reply.dropLine());

            assertThat(mailer.send("Snow", "Text")).isEqualTo(RelayAnswer.ACCEPTED);
            assertThat(senders).containsExactly("bounces@example.org");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tipoff.mail", "quarkus.mailer"})
    void aPasswordIsNeverSentInTheClear(String section) {
        try (Inbox inbox = Inbox.start();
                TestMailer mailer = new TestMailer(
                        inbox.port(), Map.of(section + ".username", "desk", section + ".password", "secret"))) {
            assertThat(mailer.send("Snow", "Text").detail()).contains("STARTTLS");
            assertThat(inbox.mails()).isEmpty();
        }
    }

    @Test
    void aSendThatTimedOutDoesNotGoOn() throws IOException {
        try (ServerSocket relay = new ServerSocket(0, 1, Loopback.socket(0).getAddress());
                TestMailer mailer = new TestMailer(relay.getLocalPort(), SHORT_TIMEOUT)) {
            assertThat(mailer.send("Snow", "Text").kind()).isEqualTo(RelayAnswer.Kind.UNAVAILABLE);

            try (Socket late = relay.accept()) {
                late.setSoTimeout(30_000);
                assertThat(late.getInputStream().read())
                        .as("the end of the connection")
                        .isEqualTo(-1);
            }
        }
    }

    /** Why {@link MailerProducer} exists. Once this fails, the extension may be able to do without it. */
    @Test
    void theStockClientGoesOnAfterItsTimeOut() throws IOException {
        Map<String, String> settings = new HashMap<>(SHORT_TIMEOUT);
        settings.put("quarkus.mailer.timeout", "100ms");
        try (ServerSocket relay = new ServerSocket(0, 1, Loopback.socket(0).getAddress());
                TestMailer mailer = new TestMailer(relay.getLocalPort(), settings)) {
            assertThat(mailer.sendWithStockClient().kind()).isEqualTo(RelayAnswer.Kind.UNAVAILABLE);

            try (Socket late = relay.accept()) {
                late.setSoTimeout(30_000);
                late.getOutputStream().write("220 late\r\n".getBytes(UTF_8));
                assertThat(late.getInputStream().readNBytes(4)).asString(UTF_8).isEqualTo("EHLO");
            }
        }
    }
}

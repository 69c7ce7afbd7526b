package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.delivery.channel.Turn;
import dev.tipoff.delivery.channel.mail.RelayReply.Meaning;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.inbox.Reply;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.store.relay.SmtpStep;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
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

            assertThat(mailer.send("Snow", "Text")).isEqualTo(RelayReply.ACCEPTED);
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
            assertThat(mailer.send("Snow", "Text").step()).isEqualTo(SmtpStep.CONNECTION);

            try (Socket late = relay.accept()) {
                late.setSoTimeout(30_000);
                assertThat(late.getInputStream().read())
                        .as("the end of the connection")
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void aRelayThatFallsSilentMayDeliverOnlyIfItWasGivenTheWholeMail() {
        try (Inbox inbox = Inbox.start();
                TestMailer mailer = new TestMailer(inbox.port(), Map.of("tipoff.mail.timeout", "3s"))) {
            String commands = "RCPT TO:<ada@example.net>\n.\nDATA\nMAIL FROM:<" + SmtpObserver.STOP + ">";
            assertThat(mailer.send("Snow", commands)).isEqualTo(RelayReply.ACCEPTED);

            inbox.onData(mail -> Reply.dropLine());
            assertEnds(mailer.send("Snow", commands), SmtpStep.CONTENT, Meaning.TRY_AGAIN, true);
            inbox.onData(mail -> hang());
            assertEnds(mailer.send("Snow", "Text"), SmtpStep.CONTENT, Meaning.TIMED_OUT, true);
            inbox.onRecipient(to -> Reply.dropLine());
            assertEnds(mailer.send("Snow", "Text"), SmtpStep.RECIPIENT, Meaning.TRY_AGAIN, false);
            inbox.onRecipient(to -> hang());
            assertEnds(mailer.send("Snow", "Text"), SmtpStep.RECIPIENT, Meaning.TIMED_OUT, false);
            inbox.onSender(from -> Reply.dropLine());
            assertEnds(mailer.send("Snow", "Text"), SmtpStep.CONNECTION, Meaning.TRY_AGAIN, false);
        }
    }

    @Test
    void aProbeNamesItsRecipientsUpToTheFirstThatIsRefusedAndSendsNothing() {
        EmailAddress known = EmailAddress.parse("ada@example.net");
        List<String> named = new CopyOnWriteArrayList<>();
        try (Inbox inbox = Inbox.start();
                TestMailer mailer = new TestMailer(inbox.port(), Map.of())) {
            inbox.onSender(from -> named.add(from) ? Reply.accept() : Reply.dropLine());
            inbox.onRecipient(to -> named.add(to) && to.equals(known.value())
                    ? Reply.accept()
                    : Reply.refuse(550, "5.1.1 gone... User unknown"));
            SmtpRelay relay = mailer.relay();

            assertThat(TestMailer.done(relay.logIn())).isEqualTo(RelayReply.passed(SmtpStep.CONNECTION));
            assertThat(named).isEmpty();
            assertThat(TestMailer.done(relay.offer(new SmtpTransaction(List.of(known)))))
                    .isEqualTo(RelayReply.passed(SmtpStep.RECIPIENT));
            assertThat(named).containsExactly("alerts@example.org", known.value());

            SmtpTransaction both = new SmtpTransaction(List.of(known, EmailAddress.parse("Gone@example.net")));
            assertThat(TestMailer.done(relay.offer(both)).detail()).endsWith("550 5.1.1 (address)... User unknown");
            assertThat(both.recipientsNamed()).isEqualTo(2);
            assertThat(inbox.count()).isZero();
        }
    }

    @Test
    void mailThatHasTimedOutBeforeLeavesMostConnectionsToOtherMail() {
        try (TestMailer mailer = new TestMailer(Loopback.freePort(), Map.of("tipoff.mail.connections", "8"))) {
            SendSlots slots = mailer.slots();
            List<Turn> slow = new ArrayList<>();
            List<Turn> usual = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                slots.takeForSlowMail().subscribe().with(slow::add);
            }
            for (int i = 0; i < 20; i++) {
                slots.take("").subscribe().with(usual::add);
            }
            assertThat(List.of(slow.size(), usual.size())).containsExactly(2, 6);

            slow.get(0).end();
            usual.get(0).end();
            assertThat(List.of(slow.size(), usual.size())).containsExactly(3, 7);
        }
    }

    @Test
    void anArticlesFirstMailGetsAConnectionBeforeTheRestOfAnothers() {
        try (TestMailer mailer = new TestMailer(Loopback.freePort(), Map.of("tipoff.mail.connections", "1"))) {
            SendSlots slots = mailer.slots();
            List<Turn> crowd = new ArrayList<>();
            List<Turn> single = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                slots.take("crowd").subscribe().with(crowd::add);
            }
            slots.take("single").subscribe().with(single::add);

            crowd.get(0).end();
            crowd.get(1).end();

            assertThat(List.of(crowd.size(), single.size())).containsExactly(2, 1);
        }
    }

    @Test
    void aMailThatAnotherForTheSameReaderWouldOvertakeIsStillSent() {
        AtomicInteger begun = new AtomicInteger();
        try (Inbox inbox = Inbox.start();
                TestMailer mailer = new TestMailer(inbox.port(), Map.of())) {
            inbox.onSender(sender -> {
                Polling.pause(Duration.ofMillis(begun.incrementAndGet() == 1 ? 1000 : 0));
                return Reply.accept();
            });
            CompletableFuture<RelayReply> slow = CompletableFuture.supplyAsync(() -> mailer.send("Slow", "Text"));
            Polling.until(() -> begun.get() > 0, Duration.ofMinutes(1));

            assertThat(List.of(mailer.send("Quick", "Text\n".repeat(20_000)), slow.join()))
                    .containsOnly(RelayReply.ACCEPTED);
            assertThat(inbox.mails()).hasSize(2);
        }
    }

    private static void assertEnds(RelayReply reply, SmtpStep step, Meaning meaning, boolean delivered) {
        assertThat(reply).isEqualTo(new RelayReply(step, meaning, delivered, reply.detail()));
    }

    private static Reply hang() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException relayStopped) {
            Thread.currentThread().interrupt();
        }
        return Reply.dropLine();
    }

    /** Why {@link MailerProducer} exists. Once this fails, the extension may be able to do without it. */
    @Test
    void theStockClientGoesOnAfterItsTimeOut() throws IOException {
        Map<String, String> settings = new HashMap<>(SHORT_TIMEOUT);
        settings.put("quarkus.mailer.timeout", "100ms");
        try (ServerSocket relay = new ServerSocket(0, 1, Loopback.socket(0).getAddress());
                TestMailer mailer = new TestMailer(relay.getLocalPort(), settings)) {
            assertThat(mailer.sendWithStockClient().step()).isEqualTo(SmtpStep.CONNECTION);

            try (Socket late = relay.accept()) {
                late.setSoTimeout(30_000);
                late.getOutputStream().write("220 late\r\n".getBytes(UTF_8));
                assertThat(late.getInputStream().readNBytes(4)).asString(UTF_8).isEqualTo("EHLO");
            }
        }
    }
}

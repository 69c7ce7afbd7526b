package dev.tipoff.notifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.store.StoredMessage;
import dev.tipoff.servers.inbox.Reports;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.mail.Flags;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(BounceServers.Profile.class)
class BounceMailboxTest extends MailedReader {

    @AfterEach
    void restorePassword() {
        BounceServers.mailbox.setPassword(BounceServers.MAILBOX_PASSWORD);
    }

    @Test
    void aHugeReportIsHandledAndRemovedAndAReadersAnswerStaysUnread() throws MessagingException {
        deliver("From: " + address + "\r\nSubject: Re: Flood\r\n\r\nThank you.\r\n");
        deliver(Reports.failure(mail("a"), NO_SUCH_USER)
                .replace("--part--", "An endless original\r\n".repeat(100_000) + "--part--"));

        soon().until(() -> suppression(address).equals("bounce") && stored().size() == 1);

        assertThat(stored().get(0).getMimeMessage().getSubject()).isEqualTo("Re: Flood");
        assertThat(stored().get(0).isSet(Flags.Flag.SEEN)).isFalse();
        assertThat(history("a")).containsExactly("bounced", "sent");
    }

    @Test
    void aRefusedLoginIsAConcernUntilItWorksAgainAndNoMailIsLost() throws MessagingException {
        BounceServers.mailbox.setPassword("another");
        soon().until(() -> wellness().contains("refuses our login"));
        deliver(Reports.complaint(mail("a")));

        BounceServers.mailbox.setPassword(BounceServers.MAILBOX_PASSWORD);

        soon().until(() ->
                suppression(address).equals("complaint") && !wellness().contains("The bounce mailbox"));
    }

    private static List<StoredMessage> stored() {
        return BounceServers.imap.getManagers().getImapHostManager().getAllMessages();
    }

    private static void deliver(String mail) throws MessagingException {
        BounceServers.mailbox.deliver(new MimeMessage(null, new ByteArrayInputStream(mail.getBytes(UTF_8))));
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(1)).pollInSameThread();
    }
}

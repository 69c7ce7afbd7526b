package dev.tipoff.notifier;

import com.icegreen.greenmail.user.GreenMailUser;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.tipoff.servers.process.Loopback;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import io.quarkus.test.junit.QuarkusTestProfile;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A bounce mailbox, and what the stand-ins of the four providers sign with. */
public class BounceServers implements QuarkusTestResourceLifecycleManager {

    /** An install of its own, since its many bounces fail a check. */
    public static class Profile implements QuarkusTestProfile {
        @Override
        public List<TestResourceEntry> testResources() {
            return List.of(new TestResourceEntry(BounceServers.class));
        }
    }

    static final String POSTMARK_PASSWORD = "a password for Postmark";
    static final String MAILGUN_KEY = "a signing key of Mailgun";
    static final String MAILBOX_PASSWORD = "mailbox-password";

    static KeyPair sendGridKeys;
    static SnsStandIn sns;
    static GreenMail imap;
    static GreenMailUser mailbox;

    @Override
    public Map<String, String> start() {
        sendGridKeys = newSendGridKeys();
        sns = new SnsStandIn();
        int port = Loopback.freePort();
        imap = new GreenMail(new ServerSetup(port, Loopback.HOST, ServerSetup.PROTOCOL_IMAP));
        imap.start();
        mailbox = imap.setUser("bounces@example.org", "bounces", MAILBOX_PASSWORD);

        Map<String, String> own = new HashMap<>(Map.of(
                "address", "bounces@example.org",
                "verp", "true",
                "imap.host", Loopback.HOST,
                "imap.port", String.valueOf(port),
                "imap.security", "none",
                "imap.username", "bounces",
                "imap.password", MAILBOX_PASSWORD,
                "imap.interval", "1s",
                "imap.delete", "true"));
        own.put("ses.topic-arns", SnsStandIn.TOPIC);
        own.put("ses.sns-endpoint", sns.origin());
        own.put("postmark.passwords", "the password before this one," + POSTMARK_PASSWORD);
        own.put("mailgun.signing-keys", MAILGUN_KEY);
        own.put(
                "sendgrid.verification-keys",
                Base64.getEncoder().encodeToString(sendGridKeys.getPublic().getEncoded()));
        Map<String, String> settings = new HashMap<>(Map.of("tipoff.publications.bote.language", "de"));
        own.forEach((name, value) -> settings.put("tipoff.mail.bounces." + name, value));
        return settings;
    }

    @Override
    public void stop() {
        imap.stop();
        sns.close();
    }

    static KeyPair newSendGridKeys() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new AssertionError(e);
        }
    }
}

package dev.tipoff.delivery.channel.mail;

import io.smallrye.config.WithDefault;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** {@code tipoff.mail.bounces}. Whoever sends mail reads them too, to give it the headers that a provider hands back. */
public interface BounceSettings {
    /** The envelope's sender. The mailer extension reads it, under its own name. */
    Optional<String> address();

    @WithDefault("false")
    boolean verp();

    /** How long temporary failures must last to suppress an address. */
    @WithDefault("7d")
    Duration suppressAfter();

    Imap imap();

    Ses ses();

    Postmark postmark();

    SendGrid sendgrid();

    Mailgun mailgun();

    interface Imap {
        enum Security {
            TLS,
            STARTTLS,
            NONE
        }

        Optional<String> host();

        /** Where absent, 993 with {@link Security#TLS}, and else 143. */
        Optional<Integer> port();

        @WithDefault("tls")
        Security security();

        Optional<String> tlsConfigurationName();

        Optional<String> username();

        Optional<String> password();

        @WithDefault("INBOX")
        String folder();

        @WithDefault("30s")
        Duration interval();

        @WithDefault("false")
        boolean delete();
    }

    interface Ses {
        Optional<List<String>> topicArns();

        /** Where absent, that of each topic's region. */
        Optional<URI> snsEndpoint();
    }

    interface Postmark {
        Optional<List<String>> passwords();
    }

    interface SendGrid {
        Optional<List<String>> verificationKeys();
    }

    interface Mailgun {
        Optional<List<String>> signingKeys();
    }
}

package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.input.BadInput;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import jakarta.inject.Singleton;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Who our mail is from, as {@code tipoff.mail.from} says. */
@Singleton
public class FromAddress {

    private static final Pattern NAMED = Pattern.compile("\\s*\"?(.*?)\"?\\s*<(.*)>\\s*");

    private final String name;
    private final EmailAddress address;

    FromAddress(MailersRuntimeConfig mailers) {
        String from = MailerProducer.settingsIn(mailers).from().orElse("");
        Matcher named = NAMED.matcher(from);
        boolean hasBrackets = named.matches();
        this.name = hasBrackets && !named.group(1).isEmpty() ? named.group(1) : "Tipoff";
        try {
            this.address = EmailAddress.parse(hasBrackets ? named.group(2) : from);
        } catch (BadInput e) {
            throw new BadInput(
                    "Set tipoff.mail.from to a sender such as: News alerts <alerts@example.org>. " + e.getMessage());
        }
    }

    public String name() {
        return name;
    }

    EmailAddress address() {
        return address;
    }
}

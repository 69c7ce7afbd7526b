package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.publication.Publication;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Who our mail is from, as {@code tipoff.mail.from} or a publication's {@code from} says. */
@Singleton
public class FromAddress {

    private static final Pattern NAMED = Pattern.compile("\\s*\"?(.*?)\"?\\s*<(.*)>\\s*");

    private final String name;
    private final EmailAddress address;

    @Inject
    FromAddress(MailersRuntimeConfig mailers) {
        this("tipoff.mail.from", MailerProducer.settingsIn(mailers).from().orElse(""), "Tipoff");
    }

    private FromAddress(String setting, String from, String usualName) {
        Matcher named = NAMED.matcher(from);
        boolean hasBrackets = named.matches();
        this.name = hasBrackets && !named.group(1).isEmpty() ? named.group(1) : usualName;
        try {
            this.address = EmailAddress.parse(hasBrackets ? named.group(2) : from);
        } catch (BadInput e) {
            throw new BadInput(
                    "Set " + setting + " to a sender such as: News alerts <alerts@example.org>. " + e.getMessage());
        }
    }

    /** The publication's own, or else this one. */
    public FromAddress of(Publication publication, InstallSettings install) {
        return publication
                .settingsIn(install)
                .flatMap(own -> own.from()
                        .map(from -> new FromAddress(
                                publication.setting("from"),
                                from,
                                own.brand().name().orElse(name))))
                .orElse(this);
    }

    public String name() {
        return name;
    }

    EmailAddress address() {
        return address;
    }
}

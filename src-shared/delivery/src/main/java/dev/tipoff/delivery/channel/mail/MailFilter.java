package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.store.history.Outcome;
import dev.tipoff.store.suppressions.Suppressions;
import io.quarkus.mailer.runtime.MailersRuntimeConfig;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.net.IDN;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says which addresses get no mail: those that are suppressed, and those that the settings do not allow. */
@Singleton
public class MailFilter {
    private final Suppressions suppressions;
    private final Set<String> allowedDomains;

    /** The mailer drops other mail and reports success, which would go on record as sent. */
    private final List<Pattern> approved;

    MailFilter(Suppressions suppressions, MailSettings settings, MailersRuntimeConfig mailers) {
        this.suppressions = suppressions;
        this.allowedDomains = settings.allowedDomains().orElse(List.of()).stream()
                .map(domain ->
                        IDN.toASCII(domain.strip().replaceFirst("^@", "")).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        this.approved = MailerProducer.settingsIn(mailers).approvedRecipients().orElse(List.of());
    }

    /** Gives the reason, if the address gets no mail. */
    public Uni<Optional<Recipient.Barred>> check(EmailAddress address) {
        if (!isAllowed(address)) {
            return Uni.createFrom().item(Optional.of(new Recipient.Barred(Outcome.DOMAIN_NOT_ALLOWED, "")));
        }
        return suppressions
                .of(address)
                .map(found -> found.map(suppression -> new Recipient.Barred(
                        Outcome.SUPPRESSED, suppression.cause().label())));
    }

    private boolean isAllowed(EmailAddress address) {
        return (allowedDomains.isEmpty() || allowedDomains.contains(address.domain()))
                && (approved.isEmpty()
                        || approved.stream()
                                .anyMatch(pattern ->
                                        pattern.matcher(address.value()).matches()));
    }
}

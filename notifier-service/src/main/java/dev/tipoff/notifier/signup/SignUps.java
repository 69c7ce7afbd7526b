package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.flow.Each;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.delivery.render.LinkReason;
import dev.tipoff.delivery.render.MailRenderer;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.store.limits.RequestLimits;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the requests of the public forms. Each is answered once it has been counted, and before anything is looked up,
 * so neither the answer nor its timing tells whether an address is known.
 */
@Singleton
public class SignUps {

    /** An address can belong to several of a site's subscribers, and each has a link of its own. */
    private static final int MOST_LINKS = 5;

    private final RequestLimits requestLimits;
    private final SignUpMailer mailer;
    private final OptIns optIns;
    private final Subscribers subscribers;
    private final MailRenderer renderer;
    private final Duration confirmWithin;
    private final RequestLimits.Rule perAddress;
    private final RequestLimits.Rule perClient;

    SignUps(
            RequestLimits requestLimits,
            SignUpMailer mailer,
            OptIns optIns,
            Subscribers subscribers,
            MailRenderer renderer,
            PageSettings settings) {
        this.requestLimits = requestLimits;
        this.mailer = mailer;
        this.optIns = optIns;
        this.subscribers = subscribers;
        this.renderer = renderer;
        this.confirmWithin = settings.confirmWithin();
        this.perAddress = new RequestLimits.Rule("address", settings.mailsPerAddress(), Duration.ofDays(1));
        this.perClient = new RequestLimits.Rule("client", settings.mailsPerClient(), Duration.ofHours(1));
    }

    /**
     * Gives false past a limit.
     *
     * @param subscriberId the one that a signed link names
     */
    public Uni<Boolean> subscribe(
            String client, @Nullable String subscriberId, EmailAddress address, AlertChoices search) {
        return accept(
                client,
                address,
                () -> (subscriberId == null
                                ? idOf(address, address.defaultSubscriberId())
                                : Uni.createFrom().item(subscriberId))
                        .chain(id -> optIns.ask(id, address, search)
                                .chain(asked -> asked instanceof OptIns.ToConfirm toConfirm
                                        ? renderer.confirmation(address, toConfirm.alert(), confirmWithin)
                                        : renderer.link(address, id, ((OptIns.NotAdded) asked).reason())))
                        .map(mail -> List.of(mail)));
    }

    /** Gives false past a limit. An address that no subscriber has gets no mail. */
    public Uni<Boolean> mailLink(String client, EmailAddress address) {
        return accept(
                client,
                address,
                () -> subscribers
                        .withAddress(address, MOST_LINKS)
                        .chain(ids -> Each.map(ids, 1, id -> renderer.link(address, id, LinkReason.ASKED))));
    }

    /** A confirmation shows that the address wanted its mail, so it may ask for more. */
    public Uni<OptIns.LinkState> confirm(Confirmation link) {
        return optIns.confirm(link, address -> requestLimits.renew(perAddress, inbox(address)));
    }

    private Uni<Boolean> accept(String client, EmailAddress address, Supplier<Uni<List<OutgoingMail>>> write) {
        return requestLimits
                .take(perClient, client)
                .chain(allowed -> allowed
                        ? requestLimits.take(perAddress, inbox(address))
                        : Uni.createFrom().item(false))
                .invoke(allowed -> {
                    if (allowed) {
                        mailer.later(address, write);
                    }
                });
    }

    /** The subscriber with an address's default id may have moved to another, and the old one must not lead to them. */
    private Uni<String> idOf(EmailAddress address, String candidate) {
        return subscribers
                .address(candidate)
                .chain(present -> present.isEmpty() || present.get().hash().equals(address.hash())
                        ? Uni.createFrom().item(candidate)
                        : idOf(address, Sha256.key(candidate)));
    }

    /** Providers ignore dots and a tag after a plus, so spellings that differ in those share one allowance. */
    private static String inbox(EmailAddress address) {
        String name = address.value().replaceFirst("[+@].*", "");
        return name.replace(".", "").toLowerCase(Locale.ROOT) + "@" + address.domain();
    }
}

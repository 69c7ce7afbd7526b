package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.delivery.render.LinkReason;
import dev.tipoff.delivery.render.MailRenderer;
import dev.tipoff.messaging.records.SignUpRequest;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.store.seen.SeenSets;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out which mails answer a queued request, and stores the unconfirmed alert that it asks for. */
@Singleton
class SignUpMails {

    record Written(String subscriberId, OutgoingMail mail) {}

    /** An address can belong to several of a site's subscribers, and each has a link of its own. */
    private static final int MOST_LINKS = 5;

    private final OptIns optIns;
    private final Subscribers subscribers;
    private final SeenSets seenSets;
    private final MailRenderer renderer;
    private final Duration confirmWithin;
    private final SiteFields declared;

    SignUpMails(
            OptIns optIns,
            Subscribers subscribers,
            SeenSets seenSets,
            MailRenderer renderer,
            PageSettings settings,
            SiteFields declared) {
        this.declared = declared;
        this.optIns = optIns;
        this.subscribers = subscribers;
        this.seenSets = seenSets;
        this.renderer = renderer;
        this.confirmWithin = settings.confirmWithin();
    }

    /** It is safe to repeat. */
    Uni<List<Written>> write(EmailAddress address, SignUpRequest request) {
        SignUpRequest.Search search = request.search();
        return search == null ? links(address, request.subscriberId()) : confirmation(address, request, search);
    }

    private Uni<List<Written>> links(EmailAddress address, @Nullable String only) {
        return subscribers
                .withAddress(address, MOST_LINKS)
                .chain(ids -> Each.map(
                        ids.stream()
                                .filter(id -> only == null || only.equals(id))
                                .toList(),
                        1,
                        id -> renderer.link(address, id, LinkReason.ASKED).map(mail -> new Written(id, mail))));
    }

    /** A request from before an erasure must not bring the subscriber back. */
    private Uni<List<Written>> confirmation(EmailAddress address, SignUpRequest request, SignUpRequest.Search search) {
        GrammarVersion version = search.languageVersion() == null
                ? GrammarVersion.V2
                : GrammarVersion.of(search.languageVersion().toString());
        AlertChoices choices = new AlertChoices(
                new QueryText(search.query(), search.language(), version).under(version, declared),
                search.name(),
                Schedule.fromCode(search.schedule()));
        String named = request.subscriberId();
        return (named == null
                        ? idOf(address, address.defaultSubscriberId())
                        : Uni.createFrom().item(named))
                .chain(id -> seenSets.of(id)
                        .chain(seen -> seen.hasErased(request.askedAt())
                                ? Uni.createFrom().item(List.<Written>of())
                                : ask(id, address, choices).map(mail -> List.of(new Written(id, mail)))));
    }

    private Uni<OutgoingMail> ask(String subscriberId, EmailAddress address, AlertChoices choices) {
        return optIns.ask(subscriberId, address, choices)
                .chain(asked -> asked instanceof OptIns.ToConfirm toConfirm
                        ? renderer.confirmation(address, toConfirm.alert(), confirmWithin)
                        : renderer.link(address, subscriberId, ((OptIns.NotAdded) asked).reason()));
    }

    /** The subscriber with an address's default id may have moved to another, and the old one must not lead to them. */
    private Uni<String> idOf(EmailAddress address, String candidate) {
        return subscribers
                .address(candidate)
                .chain(present -> present.isEmpty() || present.get().hash().equals(address.hash())
                        ? Uni.createFrom().item(candidate)
                        : idOf(address, Sha256.key(candidate)));
    }
}

package dev.tipoff.notifier.signup;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.fields.SiteFields;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.GrammarVersion;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.delivery.render.LinkReason;
import dev.tipoff.delivery.render.MailRenderer;
import dev.tipoff.messaging.records.SignUpRequest;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.subscribers.ErasedReaders;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Works out which mails answer a queued request, and stores the unconfirmed alert that it asks for. */
@Singleton
class SignUpMails {

    record Written(String subscriberId, OutgoingMail mail) {}

    private static final Uni<Optional<Written>> NONE = Uni.createFrom().item(Optional.empty());

    private final OptIns optIns;
    private final Subscribers subscribers;
    private final PendingAddresses pending;
    private final AlertStore alerts;
    private final ErasedReaders erased;
    private final MailRenderer renderer;
    private final SiteFields declared;
    private final AddressHolders holders;

    SignUpMails(
            OptIns optIns,
            Subscribers subscribers,
            PendingAddresses pending,
            AlertStore alerts,
            ErasedReaders erased,
            MailRenderer renderer,
            SiteFields declared,
            AddressHolders holders) {
        this.holders = holders;
        this.optIns = optIns;
        this.subscribers = subscribers;
        this.pending = pending;
        this.alerts = alerts;
        this.erased = erased;
        this.renderer = renderer;
        this.declared = declared;
    }

    /** It is safe to repeat. There is none for an address that has no subscriber, or for a request from before an erasure. */
    Uni<Optional<Written>> write(EmailAddress address, SignUpRequest request) {
        if (request.alertId() != null) {
            return ofStored(address, requireNonNull(request.subscriberId()), request.alertId());
        }
        String named = request.subscriberId();
        SignUpRequest.Search search = request.search();
        return holders.of(address).chain(known -> {
            List<String> ids = named == null ? known : List.of(named);
            if (search == null) {
                return ids.stream()
                        .filter(known::contains)
                        .findFirst()
                        .map(id -> link(id, address, request))
                        .orElse(NONE);
            }
            return (ids.isEmpty()
                            ? holders.freeId(address).map(List::of)
                            : Uni.createFrom().item(ids))
                    .chain(own -> confirmation(own, address, request, search));
        });
    }

    private Uni<Optional<Written>> link(String id, EmailAddress address, SignUpRequest request) {
        return reader(id, address, request)
                .chain(to ->
                        written(id, renderer.link(to, Publication.ofStored(request.publication()), LinkReason.ASKED)));
    }

    private Uni<Optional<Written>> ofStored(EmailAddress address, String subscriberId, String alertId) {
        return Uni.combine()
                .all()
                .unis(
                        alerts.get(alertId),
                        pending.find(
                                subscriberId,
                                each -> each.alertId().equals(alertId)
                                        && each.address().hash().equals(address.hash())),
                        subscribers.get(subscriberId))
                .withUni((alert, asked, known) -> alert.isEmpty() || asked.isEmpty()
                        ? NONE
                        : written(
                                subscriberId,
                                renderer.confirmation(
                                        new Subscriber(
                                                subscriberId,
                                                address,
                                                Optional.ofNullable(asked.get().locale())
                                                        .or(() -> known.map(Subscriber::locale))
                                                        .orElse(null)),
                                        alert.get(),
                                        pending.lifetime())));
    }

    /** @param ids of one reader. A new alert goes to the first */
    private Uni<Optional<Written>> confirmation(
            List<String> ids, EmailAddress address, SignUpRequest request, SignUpRequest.Search search) {
        GrammarVersion version = search.languageVersion() == null
                ? GrammarVersion.V2
                : GrammarVersion.of(search.languageVersion().toString());
        Publication publication = Publication.ofStored(request.publication());
        AlertChoices choices = new AlertChoices(
                new QueryText(search.query(), search.language(), version)
                        .in(publication)
                        .under(version, declared),
                search.name(),
                Schedule.fromCode(search.schedule()),
                AlertOptions.ofStored(search.options()));
        String id = ids.get(0);
        return Uni.combine()
                .all()
                .unis(erased.last(id, address), reader(id, address, request))
                .withUni((erasure, to) -> erasure.filter(
                                        at -> !request.askedAt().isAfter(at))
                                .isPresent()
                        ? NONE
                        : written(
                                id,
                                optIns.ask(ids, to, choices)
                                        .chain(asked -> asked instanceof OptIns.ToConfirm toConfirm
                                                ? renderer.confirmation(to, toConfirm.alert(), pending.lifetime())
                                                : renderer.link(to, publication, ((OptIns.NotAdded) asked).reason()))));
    }

    /** A language that the reader named counts before the one on record, and that before their browser's. */
    private Uni<Subscriber> reader(String id, EmailAddress address, SignUpRequest request) {
        Optional<SignUpRequest.PageLanguage> ofPage = Optional.ofNullable(request.locale());
        return subscribers
                .get(id)
                .map(known -> new Subscriber(
                        id,
                        address,
                        ofPage.filter(SignUpRequest.PageLanguage::named)
                                .map(SignUpMails::tag)
                                .or(() -> known.map(Subscriber::locale))
                                .or(() -> ofPage.map(SignUpMails::tag))
                                .orElse(null)));
    }

    private static LanguageTag tag(SignUpRequest.PageLanguage language) {
        return new LanguageTag(language.tag());
    }

    private static Uni<Optional<Written>> written(String subscriberId, Uni<OutgoingMail> mail) {
        return mail.map(each -> Optional.of(new Written(subscriberId, each)));
    }
}

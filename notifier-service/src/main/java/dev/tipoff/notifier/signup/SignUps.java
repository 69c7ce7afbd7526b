package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.SignUpRequest;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.store.limits.RequestLimits;
import dev.tipoff.store.subscribers.PendingAddresses;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ConcurrentModificationException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the requests of the public forms. Each is answered once it is counted and in Kafka, and before anything is looked
 * up, so neither the answer nor its timing tells whether an address is known.
 */
@Singleton
public class SignUps {

    /** The same request again within this time is a double tap, or a client's retry. */
    private static final RequestLimits.Rule ONCE = new RequestLimits.Rule("repeat", 1, Duration.ofSeconds(10));

    private static final Uni<Optional<Instant>> ACCEPTED = Uni.createFrom().item(Optional.empty());

    private final RequestLimits requestLimits;
    private final KafkaPublisher publisher;
    private final OptIns optIns;
    private final Clock clock;
    private final RequestLimits.Rule perAddress;
    private final RequestLimits.Rule perClient;
    private final Confirmations confirmations;

    SignUps(
            RequestLimits requestLimits,
            KafkaPublisher publisher,
            OptIns optIns,
            Clock clock,
            PageSettings settings,
            Confirmations confirmations) {
        this.confirmations = confirmations;
        this.requestLimits = requestLimits;
        this.publisher = publisher;
        this.optIns = optIns;
        this.clock = clock;
        this.perAddress = new RequestLimits.Rule("address", settings.mailsPerAddress(), Duration.ofDays(1));
        this.perClient = new RequestLimits.Rule("client", settings.mailsPerClient(), Duration.ofHours(1));
    }

    /**
     * Past a limit it gives the time when to try again, as the others do.
     *
     * @param subscriberId the one that a signed link names
     */
    public Uni<Optional<Instant>> subscribe(
            String client,
            @Nullable String subscriberId,
            EmailAddress address,
            AlertChoices choices,
            SignUpRequest.@Nullable PageLanguage locale) {
        Instant now = clock.instant();
        QueryText query = choices.query();
        SignUpRequest request = new SignUpRequest(
                address.value(),
                subscriberId,
                new SignUpRequest.Search(
                        query.text(),
                        query.language(),
                        choices.name(),
                        choices.schedule().code(),
                        query.version().number(),
                        choices.options().stored()),
                now,
                now,
                0,
                query.publication().stored(),
                locale,
                null);
        return once(repeatKey(address, choices), () -> accept(client, address, () -> queue(request)));
    }

    /** An address that no subscriber has gets no mail. */
    public Uni<Optional<Instant>> mailLink(
            String client, EmailAddress address, Publication publication, SignUpRequest.@Nullable PageLanguage locale) {
        Instant now = clock.instant();
        return accept(
                client,
                address,
                () -> queue(new SignUpRequest(
                        address.value(), null, null, now, now, 0, publication.stored(), locale, null)));
    }

    /** For an alert that the API has stored. */
    public Uni<Optional<Instant>> askToConfirm(
            Alert alert, EmailAddress address, @Nullable LanguageTag locale, String how) {
        Instant now = clock.instant();
        SignUpRequest request = new SignUpRequest(
                address.value(),
                alert.subscriberId(),
                null,
                now,
                now,
                0,
                alert.publication().stored(),
                null,
                alert.id());
        return once(
                Sha256.key(address.hash(), alert.toString()),
                () -> withinLimit(
                        perAddress,
                        inbox(address),
                        () -> optIns.await(
                                        alert,
                                        new PendingAddresses.Pending(
                                                alert.subscriberId(),
                                                alert.id(),
                                                address,
                                                now,
                                                null,
                                                null,
                                                null,
                                                locale,
                                                how))
                                .onFailure(ConcurrentModificationException.class)
                                .transform(conflict -> ProblemException.alertConflict())
                                .chain(() -> queue(request))));
    }

    /** A confirmation shows that the address wanted its mail, so it may ask for more. */
    public Uni<Confirmations.LinkState> confirm(Confirmation link) {
        return confirmations.confirm(
                link,
                (address, alert) -> requestLimits
                        .renew(perAddress, inbox(address))
                        .chain(() -> requestLimits.renew(ONCE, repeatKey(address, AlertChoices.of(alert)))));
    }

    /** A second tap ends the browser's first request, which must go on all the same, since the second does nothing. */
    private Uni<Optional<Instant>> once(String key, Supplier<Uni<Optional<Instant>>> request) {
        return requestLimits
                .take(ONCE, key)
                .chain(repeat -> repeat.isPresent()
                        ? ACCEPTED
                        : request.get()
                                .onItemOrFailure()
                                .call((retryAt, failure) -> failure != null || retryAt.isPresent()
                                        ? requestLimits.renew(ONCE, key)
                                        : Uni.createFrom().voidItem()))
                .memoize()
                .indefinitely();
    }

    private Uni<Optional<Instant>> accept(
            String client, EmailAddress address, Supplier<Uni<Optional<Instant>>> request) {
        return withinLimit(perClient, client, () -> withinLimit(perAddress, inbox(address), request));
    }

    private Uni<Optional<Instant>> withinLimit(
            RequestLimits.Rule rule, String who, Supplier<Uni<Optional<Instant>>> request) {
        return requestLimits
                .take(rule, who)
                .chain(retryAt -> retryAt.isPresent() ? Uni.createFrom().item(retryAt) : request.get());
    }

    private Uni<Optional<Instant>> queue(SignUpRequest request) {
        return publisher.promptly(publisher.signUp(request)).chain(() -> ACCEPTED);
    }

    private static String repeatKey(EmailAddress address, AlertChoices choices) {
        QueryText query = choices.query();
        return Sha256.key(
                address.hash(),
                query.publication().name(),
                query.text(),
                String.valueOf(query.language()),
                String.valueOf(choices.name()),
                choices.schedule().code(),
                String.valueOf(choices.options().stored()));
    }

    /** Providers ignore dots and a tag after a plus, so spellings that differ in those share one allowance. */
    private static String inbox(EmailAddress address) {
        String name = address.value().replaceFirst("[+@].*", "");
        return name.replace(".", "").toLowerCase(Locale.ROOT) + "@" + address.domain();
    }
}

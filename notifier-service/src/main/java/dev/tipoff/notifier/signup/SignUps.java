package dev.tipoff.notifier.signup;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.messaging.records.SignUpRequest;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.store.limits.RequestLimits;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Takes the requests of the public forms. Each is answered once it is counted and in Kafka, and before anything is looked
 * up, so neither the answer nor its timing tells whether an address is known.
 */
@Singleton
public class SignUps {

    private final RequestLimits requestLimits;
    private final KafkaPublisher publisher;
    private final OptIns optIns;
    private final Clock clock;
    private final RequestLimits.Rule perAddress;
    private final RequestLimits.Rule perClient;

    SignUps(RequestLimits requestLimits, KafkaPublisher publisher, OptIns optIns, Clock clock, PageSettings settings) {
        this.requestLimits = requestLimits;
        this.publisher = publisher;
        this.optIns = optIns;
        this.clock = clock;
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
                subscriberId,
                new SignUpRequest.Search(
                        search.query().text(),
                        search.query().language(),
                        search.name(),
                        search.schedule().code(),
                        search.query().version().number()));
    }

    /** Gives false past a limit. An address that no subscriber has gets no mail. */
    public Uni<Boolean> mailLink(String client, EmailAddress address) {
        return accept(client, address, null, null);
    }

    /** A confirmation shows that the address wanted its mail, so it may ask for more. */
    public Uni<OptIns.LinkState> confirm(Confirmation link) {
        return optIns.confirm(link, address -> requestLimits.renew(perAddress, inbox(address)));
    }

    private Uni<Boolean> accept(
            String client, EmailAddress address, @Nullable String subscriberId, SignUpRequest.@Nullable Search search) {
        Instant now = clock.instant();
        SignUpRequest request = new SignUpRequest(address.value(), subscriberId, search, now, now, 0);
        return requestLimits
                .take(perClient, client)
                .chain(allowed -> allowed
                        ? requestLimits.take(perAddress, inbox(address))
                        : Uni.createFrom().item(false))
                .call(allowed -> allowed
                        ? publisher.promptly(publisher.signUp(request))
                        : Uni.createFrom().voidItem());
    }

    /** Providers ignore dots and a tag after a plus, so spellings that differ in those share one allowance. */
    private static String inbox(EmailAddress address) {
        String name = address.value().replaceFirst("[+@].*", "");
        return name.replace(".", "").toLowerCase(Locale.ROOT) + "@" + address.domain();
    }
}

package dev.tipoff.delivery.channel.mail;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Coalescer;
import dev.tipoff.store.relay.RelayAcceptances;
import dev.tipoff.store.relay.RelayAcceptances.Acceptance;
import dev.tipoff.store.subscribers.KnownAddresses;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Asks the relay whether it would take mail for a control: a reader whose mail it took lately. Nothing is sent. Our own
 * address would prove nothing, since a relay may take the domains that it hosts and refuse all others, or the reverse.
 */
@Singleton
class RelayProbe {

    record Trial(EmailAddress control, RelayReply reply) {}

    /** @param trials none where the install has no control. Only the last can have been accepted */
    record Trials(List<Trial> trials) {
        Optional<EmailAddress> accepted() {
            return trials.stream()
                    .filter(trial -> trial.reply().isAccepted())
                    .map(Trial::control)
                    .findFirst();
        }
    }

    /** A control may have lost its mailbox since. */
    private static final int CONTROLS = 3;

    private final SmtpRelay relay;
    private final RelayAcceptances acceptances;
    private final KnownAddresses addresses;
    private final MailFilter filter;
    private final Coalescer<String, Trials> questions;

    RelayProbe(SmtpRelay relay, RelayAcceptances acceptances, KnownAddresses addresses, MailFilter filter) {
        this.relay = relay;
        this.acceptances = acceptances;
        this.addresses = addresses;
        this.filter = filter;
        this.questions = new Coalescer<>(
                1,
                Integer.MAX_VALUE,
                question -> question,
                waiting -> run().map(trials -> Collections.nCopies(waiting.size(), trials)));
    }

    /** The trials begin after this call. Those who ask at the same time share them. */
    Uni<Trials> tryControls() {
        return questions.ask("controls");
    }

    private Uni<Trials> run() {
        return acceptances.latest().chain(latest -> tryNext(latest, List.of()));
    }

    private Uni<Trials> tryNext(List<Acceptance> candidates, List<Trial> done) {
        boolean settled = done.stream()
                .anyMatch(trial -> trial.reply().isAccepted()
                        || !trial.reply().dependsOnMail()
                        || trial.reply().meaning() == RelayReply.Meaning.TIMED_OUT);
        if (settled || candidates.isEmpty() || done.size() == CONTROLS) {
            return Uni.createFrom().item(new Trials(done));
        }
        List<Acceptance> rest = candidates.subList(1, candidates.size());
        return control(candidates.get(0))
                .chain(control -> control.isEmpty()
                        ? tryNext(rest, done)
                        : relay.offer(new SmtpTransaction(List.of(control.get())))
                                .chain(reply -> tryNext(
                                        rest,
                                        Stream.concat(done.stream(), Stream.of(new Trial(control.get(), reply)))
                                                .toList())));
    }

    /** Nobody who has been erased or suppressed since. */
    private Uni<Optional<EmailAddress>> control(Acceptance acceptance) {
        return addresses
                .withHash(acceptance.emailHash())
                .chain(address -> address.isEmpty()
                        ? Uni.createFrom().item(address)
                        : filter.check(address.get()).map(barred -> address.filter(it -> barred.isEmpty())));
    }
}

package dev.tipoff.notifier.web.subscribe;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.notifier.signup.SignUps;
import dev.tipoff.notifier.web.editor.AlertEditor;
import dev.tipoff.notifier.web.editor.AlertForm;
import dev.tipoff.notifier.web.page.AddressField;
import dev.tipoff.notifier.web.page.ClientAddresses;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.TryLater;
import dev.tipoff.notifier.web.page.Visitors.Visitor;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Function;

/** Takes a filled-in form of the subscribe page or the subscribe box, and has its confirmation mailed. */
@Singleton
class AlertRequests {
    private final AlertEditor editor;
    private final SignUps signUps;
    private final ClientAddresses clients;
    private final Clock clock;

    AlertRequests(AlertEditor editor, SignUps signUps, ClientAddresses clients, Clock clock) {
        this.editor = editor;
        this.signUps = signUps;
        this.clients = clients;
        this.clock = clock;
    }

    /**
     * @param visitor of a signed link, whose address counts if there is one
     * @param showAgain gives the form as it was typed
     */
    Uni<Response> take(
            PageRequest request,
            Optional<Visitor> visitor,
            String typed,
            AlertForm form,
            Function<AlertEditor.Errors, Uni<Response>> showAgain) {
        Optional<EmailAddress> known = visitor.flatMap(Visitor::address);
        AddressField field =
                known.isPresent() ? new AddressField(known, "") : AddressField.typed(typed, request.words());
        return editor.check(request.words(), form)
                .map(errors -> errors.withEmail(field.error()))
                .chain(errors -> {
                    if (errors.any()) {
                        return showAgain.apply(errors);
                    }
                    EmailAddress address = field.address().orElseThrow();
                    return signUps.subscribe(
                                    clients.of(request.http()),
                                    visitor.map(Visitor::id).orElse(null),
                                    address,
                                    editor.choices(form),
                                    request.chosenLanguage())
                            .chain(retryAt -> retryAt.map(at -> TryLater.until(at, clock))
                                    .map(later -> showAgain
                                            .apply(AlertEditor.Errors.ofWhole(later.text(request.words())))
                                            .map(later::of))
                                    .orElseGet(() -> request.respond(
                                            200,
                                            request.sent(
                                                    "subscribe",
                                                    known.map(AddressField::masked)
                                                            .orElse(address.value())))));
                });
    }
}

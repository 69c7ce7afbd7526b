package dev.tipoff.notifier.api.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.query.Warning;
import dev.tipoff.delivery.channel.mail.MailFilter;
import dev.tipoff.notifier.alerts.AlertWriter;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.alerts.SaveResult;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.http.BulkAnswer;
import dev.tipoff.notifier.http.Problem;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.notifier.signup.SignUps;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes an alert from a caller's JSON to the store, and has its confirmation mail sent if that is asked for. */
@Singleton
class AlertSaves {
    /** @param json as the caller sent it */
    record Given(JsonNode json, AlertDraft draft) {}

    /** @param warnings about the request, and not the query */
    record Saved(SaveResult.Kept kept, List<Warning> warnings) {
        Saved warning(String code, String detail) {
            return new Saved(
                    kept,
                    Stream.concat(warnings.stream(), Stream.of(FieldWarnings.warning(code, detail)))
                            .toList());
        }
    }

    private static final int AT_ONCE = 64;
    private final AlertAdmission admission;
    private final AlertWriter writer;
    private final SignUps signUps;
    private final FieldWarnings fields;
    private final Subscribers subscribers;
    private final Queries queries;
    private final MailFilter filter;

    AlertSaves(
            AlertAdmission admission,
            AlertWriter writer,
            SignUps signUps,
            FieldWarnings fields,
            Subscribers subscribers,
            Queries queries,
            MailFilter filter) {
        this.filter = filter;
        this.admission = admission;
        this.writer = writer;
        this.signUps = signUps;
        this.fields = fields;
        this.subscribers = subscribers;
        this.queries = queries;
    }

    Uni<Saved> save(Given given, Caller caller) {
        return admission
                .check(given.draft(), caller)
                .chain(() -> writer.save(given.draft(), caller.how()))
                .chain(kept -> finish(given, kept, caller))
                .chain(saved -> withSharedAddress(saved, given.draft()));
    }

    Uni<Saved> patch(String id, JsonNode patch, Function<Alert, AlertDraft> edit, Caller caller) {
        return writer.existing(id)
                .invoke(alert -> caller.require(alert.publication()))
                .map(edit)
                .call(draft -> admission.check(draft, caller))
                .chain(draft -> writer.change(id, edit, caller.how())
                        .chain(kept -> finish(new Given(patch, draft), kept, caller)));
    }

    Uni<List<BulkAnswer.Outcome>> importAll(List<Given> rows, Caller caller) {
        return Each.map(
                        rows,
                        AT_ONCE,
                        row -> orRefused(
                                admission.checkImported(row.draft(), caller).replaceWith(List.of())))
                .chain(admitted -> {
                    List<Integer> taken = IntStream.range(0, rows.size())
                            .filter(i -> admitted.get(i) instanceof BulkAnswer.Taken)
                            .boxed()
                            .toList();
                    List<BulkAnswer.Outcome> outcomes = Collections.synchronizedList(new ArrayList<>(admitted));
                    return writer.importAll(
                                    taken.stream().map(i -> rows.get(i).draft()).toList(), caller.how())
                            .chain(results -> Each.run(
                                    IntStream.range(0, taken.size()).boxed().toList(),
                                    AT_ONCE,
                                    i -> outcome(rows.get(taken.get(i)), results.get(i), caller)
                                            .invoke(outcome -> outcomes.set(taken.get(i), outcome))
                                            .replaceWithVoid()))
                            .replaceWith(outcomes);
                });
    }

    private Uni<BulkAnswer.Outcome> outcome(Given row, SaveResult result, Caller caller) {
        return result instanceof SaveResult.Kept kept
                ? orRefused(finish(row, kept, caller)
                        .chain(saved -> queries.warnings(kept.alert().search())
                                .map(ofQuery -> Stream.concat(ofQuery.stream(), saved.warnings().stream())
                                        .toList())))
                : Uni.createFrom().item(new BulkAnswer.Refused(((SaveResult.Refused) result).cause()));
    }

    private Uni<Saved> finish(Given given, SaveResult.Kept kept, Caller caller) {
        AlertDraft draft = given.draft();
        Saved saved = new Saved(kept, fields.of(given.json(), draft, kept.alert()));
        if (!draft.confirm() || kept.alert().isActive()) {
            return Uni.createFrom().item(saved);
        }
        return subscribers
                .address(draft.subscriberId())
                .map(present ->
                        Optional.ofNullable(draft.email()).or(() -> present).orElseThrow())
                .call(address -> signUps.askToConfirm(kept.alert(), address, draft.locale(), caller.how())
                        .invoke(retryAt -> {
                            if (retryAt.isPresent()) {
                                throw new ProblemException(
                                        Problem.Kind.TOO_MANY,
                                        "The address has had tipoff.pages.mails-per-address mails. Send this again after "
                                                + retryAt.get() + ".");
                            }
                        }))
                .chain(filter::check)
                .map(barred -> barred.map(why -> saved.warning(
                                "barred-address",
                                "No confirmation mail is sent: " + why.outcome().reason() + "."))
                        .orElse(saved));
    }

    /** A second id for an address is the caller's to choose, and gets its own copy of each mail. */
    private Uni<Saved> withSharedAddress(Saved saved, AlertDraft draft) {
        if (draft.email() == null || !saved.kept().created()) {
            return Uni.createFrom().item(saved);
        }
        return subscribers
                .withAddress(draft.email(), 2)
                .map(
                        ids -> ids.stream().allMatch(draft.subscriberId()::equals)
                                ? saved
                                : saved.warning(
                                        "shared-address",
                                        "Another subscriber has this address, and each gets its own mail. GET /api/subscribers?email= lists them."));
    }

    private static Uni<BulkAnswer.Outcome> orRefused(Uni<List<Warning>> step) {
        return step.<BulkAnswer.Outcome>map(BulkAnswer.Taken::new)
                .onFailure(BadInput.class)
                .recoverWithItem(BulkAnswer.Refused::new);
    }
}

package dev.tipoff.notifier.alerts;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Backoff;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.delivery.alerts.AlertUpdates;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.search.client.WriteResult;
import dev.tipoff.store.alerts.AlertChange;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Saves alerts. Every write names the alert as it was read, so none undoes another's unseen. */
@Singleton
public class AlertWriter {

    private static final int SUBSCRIBERS_AT_ONCE = 64;
    private static final RetryPolicy AFTER_CONFLICT =
            RetryPolicy.times(5, new Backoff(Duration.ofMillis(20), Duration.ofSeconds(1)));

    private final AlertStore store;
    private final AlertUpdates updates;
    private final Subscribers subscribers;
    private final Clock clock;
    private final SubscriberLimits limits;
    private final DefaultLanguage language;
    private final Queries queries;

    AlertWriter(
            AlertStore store,
            AlertUpdates updates,
            Subscribers subscribers,
            Clock clock,
            SubscriberLimits limits,
            DefaultLanguage language,
            Queries queries) {
        this.queries = queries;
        this.language = language;
        this.store = store;
        this.updates = updates;
        this.subscribers = subscribers;
        this.clock = clock;
        this.limits = limits;
    }

    /** @param how for the consent history */
    public Uni<SaveResult.Kept> save(AlertDraft draft, String how) {
        return untilSettled(() -> attempt(List.of(draft), List.of(), false, how))
                .map(AlertWriter::only);
    }

    public Uni<SaveResult.Kept> change(String id, Function<Alert, AlertDraft> edit, String how) {
        return untilSettled(() ->
                        existing(id).chain(read -> attempt(List.of(edit.apply(read)), List.of(read), false, how)))
                .map(AlertWriter::only);
    }

    /** Saving a batch again changes nothing that was saved, so the whole of it is tried again after a conflict. */
    public Uni<List<SaveResult>> importAll(List<AlertDraft> drafts, String how) {
        return untilSettled(() -> attempt(drafts, List.of(), true, how));
    }

    public Uni<Alert> existing(String id) {
        return store.get(id)
                .map(found -> found.orElseThrow(
                        () -> ProblemException.notFound("There is no alert with the id " + id + ".")));
    }

    private static SaveResult.Kept only(List<SaveResult> results) {
        if (results.get(0) instanceof SaveResult.Refused refused) {
            throw refused.cause();
        }
        return (SaveResult.Kept) results.get(0);
    }

    private static Uni<List<SaveResult>> untilSettled(Supplier<Uni<List<SaveResult>>> attempt) {
        return AFTER_CONFLICT.repeatWhile(AlertWriter::hasConflict, attempt).invoke(results -> {
            if (hasConflict(results)) {
                throw ProblemException.alertConflict();
            }
        });
    }

    private static boolean hasConflict(List<SaveResult> results) {
        return results.stream().anyMatch(SaveResult.Conflict.class::isInstance);
    }

    /** @param read alerts that the drafts were made from, which must not have changed since */
    private Uni<List<SaveResult>> attempt(List<AlertDraft> drafts, List<Alert> read, boolean importing, String how) {
        return queries.refusals(drafts.stream()
                        .map(draft -> draft.search(queries.declared()))
                        .toList())
                .chain(refusals -> attempt(drafts, refusals, read, importing, how));
    }

    /** @param refusals of the queries as new ones. One that is stored already stays, whatever would be said of it today */
    private Uni<List<SaveResult>> attempt(
            List<AlertDraft> drafts,
            Map<QueryText, BadInput> refusals,
            List<Alert> read,
            boolean importing,
            String how) {
        Instant now = clock.instant();
        List<String> ids = drafts.stream()
                .filter(draft -> draft.id() != null || !refusals.containsKey(draft.search(queries.declared())))
                .map(draft -> AlertChanges.wanted(draft, draft.search(queries.declared()), now)
                        .id())
                .toList();

        return Uni.combine()
                .all()
                .unis(
                        Each.map(
                                drafts.stream()
                                        .map(AlertDraft::subscriberId)
                                        .distinct()
                                        .toList(),
                                SUBSCRIBERS_AT_ONCE,
                                store::ofSubscriber),
                        store.get(ids),
                        withoutAddress(drafts))
                .withUni((own, byId, unknown) -> {
                    AlertChanges revisions = new AlertChanges(
                            Stream.concat(own.stream(), Stream.of(byId, read))
                                    .flatMap(List::stream)
                                    .toList(),
                            limits,
                            language,
                            importing);
                    List<SaveResult> results = new ArrayList<>();
                    List<AlertDraft> taken = new ArrayList<>();
                    for (AlertDraft draft : drafts) {
                        Optional<QueryText> kept = revisions.keptQuery(draft);
                        QueryText search = kept.orElseGet(() -> draft.search(queries.declared()));
                        BadInput refusal = kept.isEmpty() ? refusals.get(search) : null;
                        if (refusal == null
                                && draft.webhookUrl() == null
                                && draft.email() == null
                                && unknown.contains(draft.subscriberId())) {
                            refusal = new BadInput(
                                    "email is missing, and there is no subscriber " + draft.subscriberId() + " yet.");
                        }
                        SaveResult result = refusal != null
                                ? new SaveResult.Refused(refusal)
                                : revisions.apply(draft, AlertChanges.wanted(draft, search, now));

                        if (result instanceof SaveResult.Kept && !draft.confirm()) {
                            taken.add(draft);
                        }
                        results.add(result);
                    }
                    // The address comes first: an alert can match as soon as it is written.
                    return putSubscribers(taken, unknown).chain(() -> write(revisions.changes(), results, how));
                });
    }

    /** The last address and the last language that are given for each count. One who has neither an address nor a webhook gets no message. */
    private Uni<Void> putSubscribers(List<AlertDraft> drafts, Set<String> withoutAddress) {
        Map<String, EmailAddress> addresses = new HashMap<>();
        Map<String, LanguageTag> locales = new HashMap<>();
        for (AlertDraft draft : drafts) {
            if (draft.email() != null) {
                addresses.put(draft.subscriberId(), draft.email());
            }
            if (draft.locale() != null
                    && (draft.webhookUrl() != null || !withoutAddress.contains(draft.subscriberId()))) {
                locales.put(draft.subscriberId(), draft.locale());
            }
        }
        return Each.run(
                        addresses.entrySet(),
                        SUBSCRIBERS_AT_ONCE,
                        each -> subscribers.put(each.getKey(), each.getValue()))
                .chain(() -> Each.run(
                        locales.entrySet(),
                        SUBSCRIBERS_AT_ONCE,
                        each -> subscribers.putLocale(each.getKey(), each.getValue())));
    }

    /** An address that has yet to be confirmed is nobody's. */
    private Uni<Set<String>> withoutAddress(List<AlertDraft> drafts) {
        Set<String> ids = drafts.stream()
                .map(AlertDraft::subscriberId)
                .collect(Collectors.toCollection(ConcurrentHashMap::newKeySet));
        drafts.stream()
                .filter(draft -> draft.email() != null && !draft.confirm())
                .forEach(draft -> ids.remove(draft.subscriberId()));
        return Each.run(
                        List.copyOf(ids),
                        SUBSCRIBERS_AT_ONCE,
                        id -> subscribers
                                .address(id)
                                .invoke(address -> address.ifPresent(known -> ids.remove(id)))
                                .replaceWithVoid())
                .replaceWith(ids);
    }

    private Uni<List<SaveResult>> write(List<AlertChange> changes, List<SaveResult> decided, String how) {
        return updates.write(changes, how).map(outcomes -> {
            Map<String, SaveResult> failed = new HashMap<>();
            for (int i = 0; i < changes.size(); i++) {
                String id = changes.get(i).id();
                if (outcomes.get(i) instanceof WriteResult.Failed failure
                        && failure.cause() instanceof BadInput refusal) {
                    failed.put(id, new SaveResult.Refused(refusal));
                } else if (!outcomes.get(i).orThrow()) {
                    failed.put(id, new SaveResult.Conflict());
                }
            }
            return decided.stream()
                    .map(result -> result instanceof SaveResult.Kept kept
                            ? failed.getOrDefault(kept.alert().id(), result)
                            : result)
                    .toList();
        });
    }
}

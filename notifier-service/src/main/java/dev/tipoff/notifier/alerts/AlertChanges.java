package dev.tipoff.notifier.alerts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.Consent;
import dev.tipoff.core.crypto.Sha256;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.store.alerts.AlertChange;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a batch of drafts does to the alerts that exist. Each draft sees what the earlier ones did, so a batch
 * ends as its drafts would have one by one.
 */
public final class AlertChanges {

    private static final int ID_LENGTH = 20;

    private final Map<String, Alert> stored = new HashMap<>();
    private final Map<String, Alert> current = new HashMap<>();
    private final Map<String, Set<String>> idsByFingerprint = new HashMap<>();
    private final Set<String> kept = new LinkedHashSet<>();
    private final Map<String, SubscriberLimits.Usage> usage = new HashMap<>();
    private final SubscriberLimits limits;
    private final DefaultLanguage language;
    private final boolean importing;

    /** @param existing all alerts of the drafts' subscribers, and those with the id of any draft. The last of an id counts */
    AlertChanges(Collection<Alert> existing, SubscriberLimits limits, DefaultLanguage language, boolean importing) {
        this.language = language;
        this.limits = limits;
        this.importing = importing;
        existing.forEach(each -> stored.put(each.id(), each));
        stored.values().forEach(this::put);
        stored.values()
                .forEach(each ->
                        usage.merge(each.subscriberId(), limits.usage(List.of(each)), SubscriberLimits.Usage::plus));
    }

    /** The alert that a draft asks for. An id made from its content lets the store refuse the second of two at once. */
    static Alert wanted(AlertDraft draft, QueryText search, Instant now) {
        Alert alert = new Alert(
                requireNonNullElse(draft.id(), ""),
                draft.subscriberId(),
                search,
                draft.name(),
                draft.schedule(),
                draft.confirm() ? AlertStatus.UNCONFIRMED : requireNonNullElse(draft.status(), AlertStatus.ACTIVE),
                draft.confirm() ? Consent.AWAITED_THROUGH_API : draft.consent(),
                now,
                draft.webhookUrl(),
                draft.options());
        return draft.id() != null ? alert : withOwnId(alert);
    }

    static Alert withOwnId(Alert alert) {
        return revised(
                alert, alert.fingerprint().substring(0, ID_LENGTH), alert.status(), alert.consent(), alert.createdAt());
    }

    public static String randomId() {
        return Sha256.key(UUID.randomUUID().toString()).substring(0, ID_LENGTH);
    }

    /** The query of the alert that a draft replaces, if the draft leaves its text and its meaning as they are. */
    Optional<QueryText> keptQuery(AlertDraft draft) {
        return Optional.ofNullable(draft.id()).map(current::get).flatMap(same -> draft.keeping(same.search()));
    }

    SaveResult apply(AlertDraft draft, Alert wanted) {
        Alert same = current.get(wanted.id());
        if (draft.id() != null && same != null) {
            boolean sameReader = same.subscriberId().equals(wanted.subscriberId());
            Consent consent =
                    (wanted.consent() == null || draft.confirm()) && sameReader ? same.consent() : wanted.consent();

            Alert next = new Alert(
                    same.id(),
                    wanted.subscriberId(),
                    wanted.search(),
                    wanted.name(),
                    wanted.schedule(),
                    draft.confirm() && !sameReader ? wanted.status() : status(draft, same),
                    consent,
                    sameReader ? same.createdAt() : wanted.createdAt(),
                    wanted.webhookUrl(),
                    wanted.options());
            return keepWithinLimits(next, sameReader ? List.of(same) : List.of(), false);
        }
        Optional<Alert> duplicate = idsByFingerprint.getOrDefault(wanted.fingerprint(), Set.of()).stream()
                .map(current::get)
                .filter(each -> each.isRepeatedBy(wanted, language))
                .min(Comparator.comparing(Alert::status));
        if (draft.id() == null && duplicate.isPresent()) {
            return keep(duplicate.get().withStatus(status(draft, duplicate.get())), false);
        }
        // The id that its content gives can be taken, by an alert in another language or one that has been edited
        // since.
        String id = same == null ? wanted.id() : randomId();
        boolean wouldRevive = importing
                && draft.status() == null
                && duplicate
                        .filter(other -> other.status() == AlertStatus.UNSUBSCRIBED)
                        .isPresent();
        return keepWithinLimits(
                revised(
                        wanted,
                        id,
                        wouldRevive ? AlertStatus.UNSUBSCRIBED : wanted.status(),
                        wanted.consent(),
                        wanted.createdAt()),
                List.of(),
                true);
    }

    /** One for each alert that a draft ended as, even if it is as it was. */
    List<AlertChange> changes() {
        return kept.stream()
                .map(id -> new AlertChange(stored.get(id), current.get(id)))
                .toList();
    }

    /** A draft that names no status leaves it as it is, and no import undoes an unsubscription. */
    private AlertStatus status(AlertDraft draft, Alert existing) {
        return importing && existing.status() == AlertStatus.UNSUBSCRIBED
                ? AlertStatus.UNSUBSCRIBED
                : requireNonNullElse(draft.status(), existing.status());
    }

    private SaveResult keepWithinLimits(Alert alert, List<Alert> replaced, boolean created) {
        SubscriberLimits.Usage before = usage.getOrDefault(alert.subscriberId(), SubscriberLimits.Usage.NONE);
        SubscriberLimits.Usage after = before.minus(limits.usage(replaced)).plus(limits.usage(List.of(alert)));
        Optional<OverLimit> refusal = limits.refusal(before, after);
        if (refusal.isPresent()) {
            return new SaveResult.Refused(refusal.get());
        }
        usage.put(alert.subscriberId(), after);
        return keep(alert, created);
    }

    private SaveResult keep(Alert alert, boolean created) {
        put(alert);
        kept.add(alert.id());
        return new SaveResult.Kept(alert, created);
    }

    private void put(Alert alert) {
        Alert replaced = current.put(alert.id(), alert);
        if (replaced != null) {
            replaced.fingerprints()
                    .forEach(each -> requireNonNull(idsByFingerprint.get(each)).remove(replaced.id()));
        }
        alert.fingerprints()
                .forEach(each -> idsByFingerprint
                        .computeIfAbsent(each, key -> new TreeSet<>())
                        .add(alert.id()));
    }

    public static Alert revised(
            Alert alert, String id, AlertStatus status, @Nullable Consent consent, Instant createdAt) {
        return new Alert(
                id,
                alert.subscriberId(),
                alert.search(),
                alert.name(),
                alert.schedule(),
                status,
                consent,
                createdAt,
                alert.webhookUrl(),
                alert.options());
    }
}

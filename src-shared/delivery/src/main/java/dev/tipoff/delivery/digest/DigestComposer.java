package dev.tipoff.delivery.digest;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.story.Story;
import dev.tipoff.delivery.channel.MessageWriter;
import dev.tipoff.delivery.check.CheckResult;
import dev.tipoff.delivery.check.SubscriberAlerts;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.messaging.records.DigestPlan.Item;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.search.articles.Recheck;
import dev.tipoff.store.ledger.Claim;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Has a digest written, and makes the plan that says exactly what is in it. */
@Singleton
class DigestComposer {

    /** More than ever fit, to start from. */
    private static final int MOST_ARTICLES = 200;

    private final Recheck recheck;

    DigestComposer(Recheck recheck) {
        this.recheck = recheck;
    }

    /** A new digest, cut until it fits. There is none where there is nothing to list. */
    Uni<Optional<CheckResult.Ready>> compose(
            WindowMatches matches, MessageWriter to, List<AlertCandidates> candidates) {
        return compose(matches, to, candidates, MOST_ARTICLES);
    }

    /** A digest that was planned before, less what is no longer among the candidates. */
    Uni<Optional<CheckResult.Ready>> repeat(
            DigestPlan plan,
            MessageWriter to,
            List<AlertCandidates> candidates,
            SubscriberAlerts alerts,
            @Nullable Claim lapsed) {
        List<Alert> active = alerts.active(plan.destination(), plan.alertIds());
        return write(
                plan,
                to,
                byId(candidates),
                active.stream().collect(Collectors.toMap(Alert::id, alert -> alert)),
                lapsed);
    }

    private Uni<Optional<CheckResult.Ready>> compose(
            WindowMatches matches, MessageWriter to, List<AlertCandidates> candidates, int room) {
        DigestSelection layout = DigestSelection.of(
                candidates.stream().map(AlertCandidates::offer).toList(), room);
        DigestId id = matches.id();
        DigestPlan plan = new DigestPlan(
                id.subscriberId(),
                id.window().name(),
                matches.covers(),
                layout.items(),
                layout.alerts(),
                id.destination());
        Map<String, Alert> alerts =
                candidates.stream().map(AlertCandidates::alert).collect(Collectors.toMap(Alert::id, alert -> alert));
        return Each.run(
                        candidates,
                        4,
                        each -> each.fetch(
                                recheck, listedUnder(plan, each.alert().id())))
                .chain(() -> write(plan, to, byId(candidates), alerts, null))
                .chain(ready -> {
                    double fill = ready.map(written -> written.message().fill()).orElse(0.0);
                    int listed = plan.items().size();
                    return fill <= 1 || listed == 1
                            ? Uni.createFrom().item(ready)
                            : compose(matches, to, candidates, Math.max(1, (int) (listed / fill)));
                });
    }

    private Uni<Optional<CheckResult.Ready>> write(
            DigestPlan wanted,
            MessageWriter to,
            Map<String, AlertCandidates> candidates,
            Map<String, Alert> alerts,
            @Nullable Claim lapsed) {
        List<Item> items = wanted.items().stream()
                .map(item -> showable(item, candidates))
                .filter(item -> !item.alertIds().isEmpty())
                .toList();
        if (items.isEmpty()) {
            return Uni.createFrom().item(Optional.empty());
        }
        DigestPlan plan = wanted.with(
                items,
                wanted.alerts().stream()
                        .filter(tally -> alerts.containsKey(tally.alertId()))
                        .toList());
        Map<String, Excerpt> excerpts = items.stream()
                .collect(Collectors.toMap(
                        Item::articleId,
                        item -> requireNonNull(candidates.get(item.alertIds().get(0)))
                                .excerpt(item.articleId())
                                .orElseThrow()));
        return to.digest(plan, excerpts, alerts)
                .map(message -> Optional.of(new CheckResult.Ready(plan, message, lapsed, toldOnce(items, candidates))));
    }

    /** Those that no alert wants every copy of. */
    private static List<Story> toldOnce(List<Item> items, Map<String, AlertCandidates> candidates) {
        return items.stream()
                .filter(item -> item.alertIds().stream()
                        .allMatch(alertId -> story(candidates, alertId, item).isPresent()))
                .map(item -> story(candidates, item.alertIds().get(0), item)
                        .orElseThrow()
                        .story())
                .toList();
    }

    private static Optional<StoryFolding.Kept> story(
            Map<String, AlertCandidates> candidates, String alertId, Item item) {
        return requireNonNull(candidates.get(alertId)).story(item.articleId());
    }

    /** The item under the first of its alerts that can show it, and with those that still offer it. */
    private static Item showable(Item item, Map<String, AlertCandidates> candidates) {
        return new Item(
                item.articleId(),
                item.alertIds().stream()
                        .filter(candidates::containsKey)
                        .dropWhile(alertId -> requireNonNull(candidates.get(alertId))
                                .excerpt(item.articleId())
                                .isEmpty())
                        .toList(),
                item.alertIds().stream()
                        .filter(candidates::containsKey)
                        .flatMap(alertId -> story(candidates, alertId, item).stream())
                        .mapToInt(StoryFolding.Kept::otherOutlets)
                        .reduce(item.otherOutlets(), Math::max));
    }

    private static List<String> listedUnder(DigestPlan plan, String alertId) {
        return plan.items().stream()
                .filter(item -> item.alertIds().get(0).equals(alertId))
                .map(Item::articleId)
                .toList();
    }

    static Map<String, AlertCandidates> byId(List<AlertCandidates> candidates) {
        return candidates.stream().collect(Collectors.toMap(each -> each.alert().id(), each -> each));
    }
}

package dev.tipoff.messaging.records;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.Destination;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Window;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What one digest lists and counts. It is fixed by the digest's first claim, so a repeat has the same articles.
 *
 * @param windowName as in its topic, without the prefix
 * @param covers the offset in the subscriber's partition below which every entry was considered
 * @param alerts every alert that the digest comes from, in the order of its sections
 */
@RegisterForReflection
public record DigestPlan(
        String subscriberId,
        String windowName,
        long covers,
        List<Item> items,
        List<Tally> alerts,
        Destination destination)
        implements DeliveryTask {

    /**
     * @param alertIds the alerts that it matched. It is listed under the first
     * @param otherOutlets how many others had the same story, whose copies are left out
     */
    @RegisterForReflection
    public record Item(String articleId, List<String> alertIds, int otherOutlets) {}

    /**
     * @param more how many articles matched this alert and are listed nowhere in the digest
     * @param since when the earliest of its matches came in
     * @param overflow some of its matches are here because of the burst limit
     */
    @RegisterForReflection
    public record Tally(String alertId, int more, Instant since, boolean overflow) {}

    public DigestPlan {
        requireNonNull(subscriberId, "subscriberId");
        items = List.copyOf(items);
        alerts = List.copyOf(alerts);
        destination = requireNonNullElse(destination, Destination.MAIL);
    }

    public Window window() {
        return Window.parse(windowName).orElseThrow(() -> new BadInput(windowName + " is not the name of a window."));
    }

    public List<String> articleIds() {
        return items.stream().map(Item::articleId).toList();
    }

    public List<String> alertIds() {
        return alerts.stream().map(Tally::alertId).toList();
    }

    /** Whether it comes at the end of the quiet hours of all its alerts, and so is no hourly digest to its reader. */
    public boolean endsQuietHours(Map<String, Alert> byId) {
        Window window = window();
        return window.frequency() == Frequency.HOURLY
                && alerts.stream()
                        .allMatch(tally -> requireNonNull(byId.get(tally.alertId()))
                                .schedule()
                                .endsQuietHoursAt(window.end()));
    }

    public DigestPlan with(List<Item> newItems, List<Tally> newAlerts) {
        return new DigestPlan(subscriberId, windowName, covers, newItems, newAlerts, destination);
    }
}

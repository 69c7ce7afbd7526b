package dev.tipoff.notifier.api.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertDraft;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.query.Warning;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.api.WarningView;
import dev.tipoff.store.subscribers.PendingAddresses;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows alerts in the API, and applies its patches to them. */
@Singleton
public class AlertViews {

    private final Subscribers subscribers;
    private final PendingAddresses pending;
    private final Links links;
    private final Queries queries;

    AlertViews(Subscribers subscribers, PendingAddresses pending, Links links, Queries queries) {
        this.queries = queries;
        this.pending = pending;
        this.links = links;
        this.subscribers = subscribers;
    }

    /** @param ofRequest come after the warnings of its query */
    public Uni<AlertView> show(Alert alert, List<Warning> ofRequest, Function<Message, String> language) {
        return subscribers
                .get(alert.subscriberId())
                .chain(found -> found.isEmpty() && alert.awaitsConfirmation()
                        ? pending.find(
                                        alert.subscriberId(),
                                        each -> each.alertId().equals(alert.id()))
                                .map(asked -> asked.map(
                                        each -> new Subscriber(each.subscriberId(), each.address(), each.locale())))
                        : Uni.createFrom().item(found))
                .chain(subscriber -> Uni.combine()
                        .all()
                        .unis(subscribers.localeOf(alert.subscriberId(), subscriber), queries.warnings(alert.search()))
                        .with((locale, warnings) -> AlertView.of(
                                alert,
                                subscriber.map(Subscriber::address).orElse(null),
                                locale.orElse(null),
                                links.toFeed(alert),
                                WarningView.of(
                                        Stream.concat(warnings.stream(), ofRequest.stream())
                                                .toList(),
                                        language),
                                queries.declared())));
    }

    /** The alert with the patch's fields in place of its own. A field that is null goes back to its default. */
    static JsonNode patch(Alert alert, JsonNode patch) {
        if (!patch.isObject()) {
            throw new BadInput("A patch must be a JSON object with the fields to change.");
        }
        ObjectNode json = AlertJson.write(new AlertDraft(
                null,
                alert.subscriberId(),
                null,
                alert.query(),
                alert.search().language(),
                null,
                null,
                alert.name(),
                alert.schedule(),
                null,
                null,
                alert.webhookUrl(),
                alert.options(),
                alert.publication(),
                null,
                false));
        Set<String> patched = patch.propertyStream()
                .map(field -> Fields.key(field.getKey()))
                .collect(Collectors.toCollection(HashSet::new));
        String frequency = new Fields("A patch", patch).line("frequency");
        if (frequency != null
                && !frequency.equalsIgnoreCase(alert.schedule().frequency().label())) {
            // One frequency's days make no sense for another.
            patched.addAll(List.of("days", "dayofmonth"));
        }
        json.properties().removeIf(field -> patched.contains(Fields.key(field.getKey())));
        return json.setAll((ObjectNode) patch);
    }
}

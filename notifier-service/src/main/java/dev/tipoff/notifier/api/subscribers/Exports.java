package dev.tipoff.notifier.api.subscribers;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.notifier.api.alerts.AlertView;
import dev.tipoff.notifier.api.alerts.AlertViews;
import dev.tipoff.notifier.api.subscribers.DeliveriesResource.DeliveryView;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.history.History;
import dev.tipoff.store.seen.SeenSet;
import dev.tipoff.store.seen.SeenSets;
import dev.tipoff.store.subscribers.Subscribers;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Gathers all that is on record of a subscriber. */
@Singleton
public class Exports {

    /** @param alerts each with its consent */
    @RegisterForReflection
    @Schema(name = "Export")
    public record Export(
            String id,
            @Nullable String email,
            List<AlertView> alerts,
            List<SeenArticle> seen,
            List<DeliveryView> deliveries) {}

    @RegisterForReflection
    @Schema(name = "SeenArticle")
    public record SeenArticle(String articleId, String kind, Instant at) {}

    private static final int PAGE = 1000;

    private final Subscribers subscribers;
    private final AlertStore alertStore;
    private final AlertViews views;
    private final SeenSets seenSets;
    private final History history;

    Exports(Subscribers subscribers, AlertStore alertStore, AlertViews views, SeenSets seenSets, History history) {
        this.subscribers = subscribers;
        this.alertStore = alertStore;
        this.views = views;
        this.seenSets = seenSets;
        this.history = history;
    }

    Uni<Optional<Export>> of(String id) {
        return Uni.combine()
                .all()
                .unis(
                        subscribers.address(id),
                        alertStore.ofSubscriber(id).chain(own -> Each.map(own, 32, views::show)),
                        seenSets.of(id).map(Exports::seenArticles),
                        deliveries(id, Instant.ofEpochMilli(Long.MAX_VALUE), "", new ArrayList<>()))
                .with((address, alerts, seen, deliveries) ->
                        address.isEmpty() && alerts.isEmpty() && seen.isEmpty() && deliveries.isEmpty()
                                ? Optional.empty()
                                : Optional.of(new Export(
                                        id, address.map(EmailAddress::value).orElse(null), alerts, seen, deliveries)));
    }

    /** Without the URLs of webhooks, which are the site's secrets. */
    public Uni<Export> forReader(String id) {
        return of(id).map(found -> found.orElseGet(() -> new Export(id, null, List.of(), List.of(), List.of())))
                .map(all -> new Export(
                        id,
                        all.email(),
                        all.alerts().stream().map(AlertView::forReader).toList(),
                        all.seen(),
                        all.deliveries()));
    }

    private Uni<List<DeliveryView>> deliveries(String id, Instant before, String event, List<DeliveryView> all) {
        return history.page(id, null, before, event, PAGE).chain(page -> {
            page.forEach(delivery -> all.add(DeliveryView.of(delivery)));
            return page.size() < PAGE
                    ? Uni.createFrom().item(all)
                    : deliveries(id, page.get(PAGE - 1).at(), page.get(PAGE - 1).event(), all);
        });
    }

    private static List<SeenArticle> seenArticles(SeenSet seen) {
        return Stream.concat(seenArticles("read", seen.read()), seenArticles("notified", seen.notified()))
                .sorted(Comparator.comparing(SeenArticle::at).reversed().thenComparing(SeenArticle::articleId))
                .toList();
    }

    private static Stream<SeenArticle> seenArticles(String kind, Map<String, Instant> times) {
        return times.entrySet().stream().map(entry -> new SeenArticle(entry.getKey(), kind, entry.getValue()));
    }
}

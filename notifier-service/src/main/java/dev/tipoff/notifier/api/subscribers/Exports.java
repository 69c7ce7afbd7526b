package dev.tipoff.notifier.api.subscribers;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.notifier.api.alerts.AlertView;
import dev.tipoff.notifier.api.alerts.AlertViews;
import dev.tipoff.notifier.api.subscribers.DeliveriesResource.DeliveryView;
import dev.tipoff.notifier.seen.SeenArticles;
import dev.tipoff.store.alerts.AlertStore;
import dev.tipoff.store.consent.ConsentEvent;
import dev.tipoff.store.consent.ConsentHistory;
import dev.tipoff.store.history.History;
import dev.tipoff.store.seen.SeenSet;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.store.subscribers.Subscribers;
import dev.tipoff.store.suppressions.Suppressions;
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

    /** @param consents oldest first */
    @RegisterForReflection
    @Schema(name = "Export")
    public record Export(
            String id,
            @Nullable String email,
            @Nullable String locale,
            List<AlertView> alerts,
            List<ConsentEntry> consents,
            @Nullable SuppressionEntry suppression,
            List<SeenArticle> seen,
            List<DeliveryView> deliveries) {}

    /** @param others the further subscribers who have the reader's address */
    @RegisterForReflection
    public record ReadersExport(
            @JsonUnwrapped Export own,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Export> others) {}

    @RegisterForReflection
    @Schema(name = "ConsentEvent")
    public record ConsentEntry(
            Instant at,

            @Schema(enumeration = {"asked", "confirmed", "unsubscribed", "deleted"})
            String event,

            String how,
            String alertId,
            String publication,
            String query) {
        static ConsentEntry of(ConsentEvent event) {
            return new ConsentEntry(
                    event.at(),
                    event.kind().label(),
                    event.how(),
                    event.alertId(),
                    event.publication().name(),
                    event.query());
        }
    }

    @RegisterForReflection
    @Schema(name = "ExportedSuppression")
    public record SuppressionEntry(
            String reason, Instant at, @Nullable String reply) {}

    @RegisterForReflection
    @Schema(name = "SeenArticle")
    public record SeenArticle(String articleId, String kind, Instant at) {}

    private static final int PAGE = 1000;

    private final Subscribers subscribers;
    private final AlertStore alertStore;
    private final AlertViews views;

    private final History history;
    private final ConsentHistory consents;
    private final Suppressions suppressions;
    private final SeenArticles seenArticles;

    Exports(
            Subscribers subscribers,
            AlertStore alertStore,
            AlertViews views,
            History history,
            ConsentHistory consents,
            Suppressions suppressions,
            SeenArticles seenArticles) {
        this.seenArticles = seenArticles;
        this.suppressions = suppressions;
        this.consents = consents;
        this.subscribers = subscribers;
        this.alertStore = alertStore;
        this.views = views;

        this.history = history;
    }

    /** Nothing where none of it is within these publications. */
    Uni<Optional<Export>> of(String id, PublicationSet within) {
        return gather(id, within)
                .map(all -> Optional.of(all)
                        .filter(any -> (all.email() != null && within.isAll())
                                || !all.alerts().isEmpty()
                                || !all.consents().isEmpty()
                                || !all.seen().isEmpty()
                                || !all.deliveries().isEmpty()));
    }

    /** Without the URLs of webhooks, which are the site's secrets. */
    public Uni<ReadersExport> forReader(List<String> ids, PublicationSet within) {
        return Each.map(
                        ids,
                        1,
                        id -> gather(id, within)
                                .map(all -> new Export(
                                        id,
                                        all.email(),
                                        all.locale(),
                                        all.alerts().stream()
                                                .map(AlertView::forReader)
                                                .toList(),
                                        all.consents(),
                                        all.suppression(),
                                        all.seen(),
                                        all.deliveries())))
                .map(all -> new ReadersExport(all.get(0), all.subList(1, all.size())));
    }

    private Uni<Export> gather(String id, PublicationSet within) {
        return Uni.combine()
                .all()
                .unis(subscribers.get(id), alertStore.ofSubscriber(id))
                .withUni((subscriber, own) -> Uni.combine()
                        .all()
                        .unis(
                                Each.map(
                                        own.stream()
                                                .filter(alert -> within.has(alert.publication()))
                                                .toList(),
                                        32,
                                        alert -> views.show(alert, List.of(), Message::inEnglish)),
                                consents.of(id, own),
                                suppression(subscriber),
                                subscribers.localeOf(id, subscriber),
                                seenArticles.of(id, within).map(Exports::seenArticles),
                                deliveries(id, within, Instant.ofEpochMilli(Long.MAX_VALUE), "", new ArrayList<>()))
                        .with((alerts, events, suppression, locale, seen, deliveries) -> new Export(
                                id,
                                subscriber.map(each -> each.address().value()).orElse(null),
                                locale.map(LanguageTag::value).orElse(null),
                                alerts,
                                events.stream()
                                        .filter(event -> within.has(event.publication()))
                                        .map(ConsentEntry::of)
                                        .toList(),
                                suppression.orElse(null),
                                seen,
                                deliveries)));
    }

    private Uni<Optional<SuppressionEntry>> suppression(Optional<Subscriber> subscriber) {
        return subscriber
                .map(each -> suppressions.of(each.address()))
                .orElse(Uni.createFrom().item(Optional.empty()))
                .chain(found -> found.isEmpty()
                        ? Uni.createFrom().item(Optional.empty())
                        : suppressions
                                .replyOf(found.get())
                                .map(reply -> Optional.of(new SuppressionEntry(
                                        found.get().cause().label(), found.get().at(), reply.orElse(null)))));
    }

    private Uni<List<DeliveryView>> deliveries(
            String id, PublicationSet within, Instant before, String event, List<DeliveryView> all) {
        return history.page(id, null, before, event, PAGE).chain(page -> {
            page.stream()
                    .filter(delivery -> delivery.isWithin(within))
                    .forEach(delivery -> all.add(DeliveryView.of(delivery)));
            return page.size() < PAGE
                    ? Uni.createFrom().item(all)
                    : deliveries(
                            id,
                            within,
                            page.get(PAGE - 1).at(),
                            page.get(PAGE - 1).event(),
                            all);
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

package dev.tipoff.delivery.channel.webhook;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.WebhookFormat;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.delivery.brand.Edition;
import dev.tipoff.delivery.brand.Editions;
import dev.tipoff.delivery.channel.CallBody;
import dev.tipoff.delivery.channel.chat.ChatArticle;
import dev.tipoff.delivery.channel.chat.ChatDigest;
import dev.tipoff.delivery.channel.chat.ChatFormat;
import dev.tipoff.delivery.links.DigestLinks;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.MatchSpan;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.subscribers.Subscribers;
import dev.tipoff.text.Snippet;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Writes the body of a call in the format of its alerts: our own JSON, or a chat message in the subscriber's language. */
@Singleton
class CallWriter {

    private final Subscribers subscribers;
    private final Editions editions;
    private final Links links;
    private final DigestLinks digestLinks;
    private final Clock clock;

    CallWriter(Subscribers subscribers, Editions editions, Links links, DigestLinks digestLinks, Clock clock) {
        this.subscribers = subscribers;
        this.editions = editions;
        this.links = links;
        this.digestLinks = digestLinks;
        this.clock = clock;
    }

    /** Where the alerts of one call differ, it is that of the oldest that names a chat service. One that names none may only have left it out. */
    static WebhookFormat formatOf(Collection<Alert> alerts) {
        return alerts.stream()
                .sorted(Comparator.comparing(Alert::createdAt).thenComparing(Alert::id))
                .map(alert -> alert.options().webhookFormat())
                .filter(format -> format != WebhookFormat.TIPOFF)
                .findFirst()
                .orElse(WebhookFormat.TIPOFF);
    }

    Uni<CallBody> immediate(WebhookFormat format, Excerpt excerpt, List<Alert> alerts) {
        return article("alert.match", format, excerpt, alerts);
    }

    Uni<CallBody> digest(
            WebhookFormat format, DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts) {
        Function<DigestPlan.Tally, String> toMatches = tally -> links.to(MatchSpan.of(plan, tally));
        return ChatFormat.of(format)
                .map(chat -> edition(requireNonNull(alerts.get(plan.alertIds().get(0))))
                        .map(edition -> chat.write(new ChatDigest(
                                plan,
                                excerpts,
                                alerts,
                                edition.words(),
                                new ChatDigest.Pages(toMatches, digestLinks.to(plan))))))
                .orElseGet(() -> Uni.createFrom()
                        .item(WebhookPayload.of(plan, excerpts, alerts, toMatches)
                                .body()));
    }

    /** A made-up article that says what it is. */
    Uni<CallBody> sample(Alert alert) {
        return edition(alert).chain(edition -> {
            String brand = edition.site().brand().name();
            Excerpt excerpt = new Excerpt(
                    "tipoff-test",
                    edition.words().say("chat_test_title", brand),
                    links.base(alert.publication()) + "/",
                    brand,
                    clock.instant(),
                    Snippet.plain(edition.words().say("chat_test_text")),
                    ArticleFields.NONE);
            return article("alert.test", alert.options().webhookFormat(), excerpt, List.of(alert));
        });
    }

    private Uni<CallBody> article(String type, WebhookFormat format, Excerpt excerpt, List<Alert> alerts) {
        Alert first = alerts.get(0);
        return ChatFormat.of(format)
                .map(chat -> edition(first)
                        .map(edition -> chat.write(
                                new ChatArticle(excerpt, first.schedule().zone(), alerts, edition.words()))))
                .orElseGet(() -> Uni.createFrom()
                        .item(WebhookPayload.of(type, clock.instant(), excerpt, alerts)
                                .body()));
    }

    private Uni<Edition> edition(Alert alert) {
        return subscribers
                .localeOf(alert.subscriberId())
                .map(locale -> editions.of(alert.publication(), locale.stream()));
    }
}

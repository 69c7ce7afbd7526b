package dev.tipoff.delivery.render;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertOptions;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.install.InstallSettings;
import dev.tipoff.core.install.Startup;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.brand.Edition;
import dev.tipoff.delivery.brand.Editions;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.text.Snippet;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a sample of each mail at the start, so that a slip in a replaced template stops a program and loses no mail. */
@Singleton
class TemplateCheck {

    void run(
            @Observes StartupEvent event,
            InstallSettings settings,
            Publications publications,
            Provider<Editions> editions,
            Provider<MailRenderer> renderer,
            Startup startup) {
        if (settings.brand().folder().isPresent() || publications.areDeclared()) {
            List<Edition> replaced = publications.all().stream()
                    .flatMap(publication -> editions.get().all(publication).stream())
                    .filter(edition -> !edition.site().folder().names().isEmpty())
                    .toList();
            startup.await(List.of(() -> Each.run(
                    replaced, 1, edition -> Each.run(samples(renderer.get(), edition), 1, Uni::replaceWithVoid))));
        }
    }

    private static List<Uni<OutgoingMail>> samples(MailRenderer renderer, Edition edition) {
        Subscriber to = new Subscriber(
                "sample",
                new EmailAddress("reader@example.org"),
                edition.words().language());
        LedgerEntry entry = LedgerEntry.of("sample");
        Alert alert = new Alert(
                "sample",
                to.id(),
                QueryText.of("snow").in(edition.publication()),
                null,
                Schedule.immediate(),
                AlertStatus.ACTIVE,
                null,
                Instant.EPOCH,
                null,
                AlertOptions.DEFAULT);
        Snippet snippet = new Snippet(List.of(new Snippet.Span("Early ", false), new Snippet.Span("snow", true)));
        Excerpt full = new Excerpt(
                "full", "Snow", "https://example.org", "example.org", Instant.EPOCH, snippet, ArticleFields.NONE);
        Excerpt bare = new Excerpt("bare", "Snow", null, null, Instant.EPOCH, Snippet.plain(""), ArticleFields.NONE);
        // More alerts than a digest has sections for, so that every part of it is written.
        List<DigestPlan.Tally> tallies =
                Collections.nCopies(DigestViews.MOST_SECTIONS, new DigestPlan.Tally("other", 1, Instant.EPOCH, true));
        DigestPlan plan = new DigestPlan(
                to.id(),
                new Window(Frequency.DAILY, Instant.EPOCH).name(),
                0,
                List.of(
                        new DigestPlan.Item("full", List.of("sample", "other"), 2),
                        new DigestPlan.Item("bare", List.of("sample"), 0)),
                Stream.concat(Stream.of(new DigestPlan.Tally("sample", 1, Instant.EPOCH, false)), tallies.stream())
                        .toList(),
                alert.destination());
        return Stream.concat(
                        Stream.of(
                                renderer.immediate(to, entry, full, List.of(alert, alert)),
                                renderer.immediate(to, entry, bare, List.of(alert)),
                                renderer.digest(
                                        to,
                                        plan,
                                        Map.of("full", full, "bare", bare),
                                        Map.of("sample", alert, "other", alert)),
                                renderer.confirmation(to, alert, Duration.ofDays(2))),
                        Stream.of(LinkReason.values()).map(reason -> renderer.link(to, edition.publication(), reason)))
                .toList();
    }
}

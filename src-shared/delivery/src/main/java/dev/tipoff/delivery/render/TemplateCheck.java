package dev.tipoff.delivery.render;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.fields.ArticleFields;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.install.Startup;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.text.Snippet;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** Writes a sample of each mail at the start, so that a slip in a replaced template stops a program and loses no mail. */
@Singleton
class TemplateCheck {

    void run(@Observes StartupEvent event, BrandFolder folder, Provider<MailRenderer> renderer, Startup startup) {
        if (folder.isSet()) {
            startup.await(List.of(() -> Each.run(samples(renderer.get()), 1, Uni::replaceWithVoid)));
        }
    }

    private static List<Uni<OutgoingMail>> samples(MailRenderer renderer) {
        EmailAddress to = new EmailAddress("reader@example.org");
        LedgerEntry entry = LedgerEntry.of("sample");
        Alert alert = new Alert(
                "sample",
                "sample",
                QueryText.of("snow"),
                null,
                Schedule.immediate(),
                AlertStatus.ACTIVE,
                null,
                Instant.EPOCH,
                null);
        List<Alert> two = List.of(alert, alert);
        Snippet snippet = new Snippet(List.of(new Snippet.Span("Early ", false), new Snippet.Span("snow", true)));
        Excerpt full = new Excerpt(
                "full", "Snow", "https://example.org", "example.org", Instant.EPOCH, snippet, ArticleFields.NONE);
        Excerpt bare = new Excerpt("bare", "Snow", null, null, Instant.EPOCH, Snippet.plain(""), ArticleFields.NONE);
        List<ArticleView> stories = List.of(
                ArticleView.of(full, ZoneOffset.UTC, two, FieldLabels.NONE),
                ArticleView.of(bare, ZoneOffset.UTC, List.of(alert), FieldLabels.NONE));
        DigestView digest = new DigestView(
                "daily",
                "midnight",
                List.of(new DigestView.Section("snow", stories, 1, "https://example.org")),
                true,
                1);
        return Stream.concat(
                        Stream.of(
                                renderer.immediate(to, entry, full, two),
                                renderer.immediate(to, entry, bare, List.of(alert)),
                                renderer.digest(to, entry, digest, two),
                                renderer.confirmation(to, alert, Duration.ofDays(2))),
                        Stream.of(LinkReason.values()).map(reason -> renderer.link(to, "sample", reason)))
                .toList();
    }
}

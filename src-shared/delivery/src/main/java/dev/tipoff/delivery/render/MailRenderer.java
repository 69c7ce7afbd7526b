package dev.tipoff.delivery.render;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.delivery.brand.Edition;
import dev.tipoff.delivery.brand.Editions;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.delivery.links.LinkGrant;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.Unsubscription;
import dev.tipoff.messaging.records.DigestPlan;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a mail from the three templates of its kind: the subject, the text part and the HTML part. */
@Singleton
public class MailRenderer {

    private static final int LONGEST_SUBJECT = 200;

    /** What a mail program would make a link of. */
    private static final Pattern LINK_LIKE = Pattern.compile("[\\p{L}\\p{N}][.。．][\\p{L}\\p{N}]|//|@");

    private final Editions editions;
    private final Links links;
    private final DigestViews digests;

    MailRenderer(Editions editions, Links links, DigestViews digests) {
        this.editions = editions;
        this.links = links;
        this.digests = digests;
    }

    /** @param alerts those that the article matched, at least one */
    public Uni<OutgoingMail> immediate(Subscriber to, LedgerEntry entry, Excerpt excerpt, List<Alert> alerts) {
        Edition edition = edition(to, alerts.get(0).publication());
        ArticleView story = ArticleView.of(excerpt, alerts.get(0).schedule().zone(), alerts, edition.words())
                .with(edition.site().linkParameters(), Frequency.IMMEDIATE, 0);
        return about(alerts, "alert", to, entry.key(), template -> template.data("story", story));
    }

    /**
     * @param excerpts by id, for each article that the plan lists
     * @param alerts by id, for each alert that the plan names
     */
    public Uni<OutgoingMail> digest(
            Subscriber to, DigestPlan plan, Map<String, Excerpt> excerpts, Map<String, Alert> alerts) {
        List<Alert> sources = plan.alertIds().stream().map(alerts::get).toList();
        DigestView digest = digests.of(edition(to, sources.get(0).publication()), plan, excerpts, alerts);
        return about(
                sources,
                "digest",
                to,
                LedgerEntry.of(plan.window()).key(),
                template -> template.data("digest", digest));
    }

    /** Anybody can have this sent to anybody, so it leaves out a name that would carry their link. */
    public Uni<OutgoingMail> confirmation(Subscriber to, Alert alert, Duration validFor) {
        String name = ArticleView.label(alert);
        String url = links.to(
                new Confirmation(alert.subscriberId(), alert.id(), AddressHash.of(to.address()), alert.publication()));
        return about(
                List.of(alert),
                "confirm",
                to,
                UUID.randomUUID().toString(),
                template -> template.data("name", LINK_LIKE.matcher(name).find() ? "" : name)
                        .data("confirmUrl", url)
                        .data("hours", validFor.toHours()));
    }

    /** The way to a subscriber's alerts, for somebody who asked for it or for an alert that was not added. */
    public Uni<OutgoingMail> link(Subscriber to, Publication publication, LinkReason reason) {
        return write(
                "link",
                to,
                UUID.randomUUID().toString(),
                Unsubscription.ofAll(to.id(), publication),
                template -> template.data("reason", reason.name().toLowerCase(Locale.ROOT))
                        .data("severalAlerts", true));
    }

    private Edition edition(Subscriber to, Publication publication) {
        return editions.of(publication, Stream.ofNullable(to.locale()));
    }

    private Uni<OutgoingMail> about(
            List<Alert> alerts, String kind, Subscriber to, String key, UnaryOperator<TemplateInstance> content) {
        return write(
                kind,
                to,
                key,
                Unsubscription.of(alerts),
                template -> content.apply(template).data("severalAlerts", alerts.size() > 1));
    }

    private Uni<OutgoingMail> write(
            String kind, Subscriber to, String key, Unsubscription source, UnaryOperator<TemplateInstance> content) {
        Publication publication = source.publication();
        Edition edition = edition(to, publication);
        String unsubscribeUrl = links.to(source);
        String manageUrl = links.toManage(LinkGrant.mailedTo(source.subscriberId(), to.address(), publication));
        String wholeKey = OutgoingMail.key(source.subscriberId(), key, publication);
        Function<String, TemplateInstance> part = ending -> content.apply(edition.template("mail/" + kind + ending)
                .data("manageUrl", manageUrl)
                .data("unsubscribeUrl", unsubscribeUrl));
        return part.apply("-subject.txt")
                .createUni()
                .map(line -> OneLine.of(line, LONGEST_SUBJECT))
                .chain(subject -> Each.map(
                                List.of(".txt", ".html"),
                                1,
                                ending -> part.apply(ending)
                                        .data("subject", subject)
                                        .createUni())
                        .map(written -> new OutgoingMail(
                                wholeKey,
                                publication,
                                to.address(),
                                subject,
                                written.get(0),
                                written.get(1),
                                unsubscribeUrl)));
    }
}

package dev.tipoff.delivery.render;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.AddressHash;
import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.flow.Each;
import dev.tipoff.delivery.channel.mail.OutgoingMail;
import dev.tipoff.delivery.links.Confirmation;
import dev.tipoff.delivery.links.LinkGrant;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.Unsubscription;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.store.ledger.LedgerEntry;
import dev.tipoff.text.OneLine;
import io.quarkus.qute.Engine;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Writes a mail from the three templates of its kind: the subject, the text part and the HTML part. */
@Singleton
public class MailRenderer {

    private static final int LONGEST_SUBJECT = 200;

    /** What a mail program would make a link of. */
    private static final Pattern LINK_LIKE = Pattern.compile("[\\p{L}\\p{N}][.。．][\\p{L}\\p{N}]|//|@");

    private final Engine templates;
    private final Links links;
    private final Brand brand;
    private final FieldLabels labels;

    MailRenderer(Engine templates, Links links, Brand brand, FieldLabels labels) {
        this.labels = labels;
        this.templates = templates;
        this.links = links;
        this.brand = brand;
    }

    /** @param alerts those that the article matched, at least one */
    public Uni<OutgoingMail> immediate(EmailAddress to, LedgerEntry entry, Excerpt excerpt, List<Alert> alerts) {
        ArticleView story = ArticleView.of(excerpt, alerts.get(0).schedule().zone(), alerts, labels);
        return about(alerts, "alert", to, entry.key(), template -> template.data("story", story));
    }

    /** @param alerts all those that the digest comes from, at least one */
    public Uni<OutgoingMail> digest(EmailAddress to, LedgerEntry entry, DigestView digest, List<Alert> alerts) {
        return about(alerts, "digest", to, entry.key(), template -> template.data("digest", digest));
    }

    /** Anybody can have this sent to anybody, so it leaves out a name that would carry their link. */
    public Uni<OutgoingMail> confirmation(EmailAddress to, Alert alert, Duration validFor) {
        String name = ArticleView.label(alert);
        String url = links.to(new Confirmation(alert.subscriberId(), alert.id(), AddressHash.of(to)));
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
    public Uni<OutgoingMail> link(EmailAddress to, String subscriberId, LinkReason reason) {
        return write(
                "link",
                to,
                UUID.randomUUID().toString(),
                Unsubscription.ofAll(subscriberId),
                template -> template.data("reason", reason.name().toLowerCase(Locale.ROOT))
                        .data("severalAlerts", true));
    }

    private Uni<OutgoingMail> about(
            List<Alert> alerts, String kind, EmailAddress to, String key, UnaryOperator<TemplateInstance> content) {
        return write(
                kind,
                to,
                key,
                Unsubscription.of(alerts.get(0).subscriberId(), alerts),
                template -> content.apply(template).data("severalAlerts", alerts.size() > 1));
    }

    private Uni<OutgoingMail> write(
            String kind, EmailAddress to, String key, Unsubscription source, UnaryOperator<TemplateInstance> content) {
        String unsubscribeUrl = links.to(source);
        String manageUrl = links.toManage(LinkGrant.mailedTo(source.subscriberId(), to));
        Function<String, TemplateInstance> part =
                ending -> content.apply(requireNonNull(templates.getTemplate("mail/" + kind + ending), kind)
                        .data("brand", brand)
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
                                source.subscriberId() + "\n" + key,
                                to,
                                subject,
                                written.get(0),
                                written.get(1),
                                unsubscribeUrl)));
    }
}

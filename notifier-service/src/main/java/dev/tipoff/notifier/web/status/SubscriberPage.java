package dev.tipoff.notifier.web.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.article.ArticleJson;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.delivery.channel.Recipient;
import dev.tipoff.delivery.channel.mail.MailFilter;
import dev.tipoff.notifier.api.subscribers.DeliveryCursor;
import dev.tipoff.notifier.auth.Roles;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.search.alerts.AlertIndex;
import dev.tipoff.store.subscribers.Subscribers;
import io.quarkus.qute.Location;
import io.quarkus.qute.Template;
import io.quarkus.qute.TemplateData;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** Answers "why did I not get that mail?": a subscriber's address, alerts and deliveries. */
@Path("/status/subscriber")
public class SubscriberPage {

    /** @param barred why the address gets no mail */
    @TemplateData
    public record Address(@Nullable String email, @Nullable String barred) {}

    private final Template template;
    private final Pages pages;
    private final Subscribers subscribers;
    private final MailFilter filter;
    private final AlertIndex alerts;
    private final Histories histories;

    SubscriberPage(
            @Location("status/subscriber.html") Template template,
            Pages pages,
            Subscribers subscribers,
            MailFilter filter,
            AlertIndex alerts,
            Histories histories) {
        this.template = template;
        this.pages = pages;
        this.subscribers = subscribers;
        this.filter = filter;
        this.alerts = alerts;
        this.histories = histories;
    }

    static String link(String subscriberId) {
        return "status/subscriber?who=" + URLEncoder.encode(subscriberId, UTF_8);
    }

    @RolesAllowed(Roles.STATUS)
    @GET
    public Uni<Response> show(
            @QueryParam("who") @Nullable String who,
            @QueryParam("article") @Nullable String article,
            @QueryParam("after") @Nullable String after) {
        String typed = Text.trim(requireNonNullElse(who, ""));
        String wanted = Text.trim(requireNonNullElse(article, ""));
        TemplateInstance page = template.data("title", "A subscriber's history")
                .data("who", typed)
                .data("article", wanted);
        if (typed.isEmpty()) {
            return pages.respond(200, page);
        }
        try {
            String articleId = wanted.isEmpty() ? null : ArticleJson.id(wanted);
            DeliveryCursor place = DeliveryCursor.after(after);
            return StatusSection.of("Cassandra", identify(AlertJson.subscriberId(typed)))
                    .chain(id -> id.known()
                            .map(known -> fill(page, known, articleId, place))
                            .orElseGet(() -> Uni.createFrom().item(page.data("problem", id.problem()))))
                    .chain(filled -> pages.respond(200, filled));
        } catch (BadInput wrong) {
            return pages.respond(400, page.data("problem", wrong.getMessage()));
        }
    }

    /** A site's own id for a reader can look like an address, so that is tried first. */
    private Uni<String> identify(String typed) {
        if (!typed.contains("@")) {
            return Uni.createFrom().item(typed);
        }
        return subscribers
                .address(typed)
                .map(found -> found.isPresent() ? typed : new EmailAddress(typed).defaultSubscriberId());
    }

    private Uni<TemplateInstance> fill(
            TemplateInstance page, String id, @Nullable String articleId, DeliveryCursor place) {
        return Uni.combine()
                .all()
                .unis(
                        StatusSection.of("Cassandra", address(id)),
                        StatusSection.of(
                                "Elasticsearch",
                                alerts.ofSubscriber(id)
                                        .map(own -> own.stream()
                                                .map(alert -> AlertRow.of(alert.value()))
                                                .toList())),
                        StatusSection.of("Cassandra", histories.of(id, articleId, place)))
                .with((address, own, history) -> page.data("id", id)
                        .data(
                                "link",
                                link(id) + "&article=" + URLEncoder.encode(requireNonNullElse(articleId, ""), UTF_8))
                        .data("address", address)
                        .data("alerts", own)
                        .data("history", history));
    }

    private Uni<Address> address(String id) {
        return subscribers
                .address(id)
                .chain(found -> found.map(address -> filter.check(address)
                                .map(barred -> new Address(
                                        address.value(),
                                        barred.map(SubscriberPage::why).orElse(null))))
                        .orElse(Uni.createFrom().item(new Address(null, null))));
    }

    private static String why(Recipient.Barred barred) {
        return barred.outcome().reason() + (barred.detail().isEmpty() ? "" : " (" + barred.detail() + ")");
    }
}

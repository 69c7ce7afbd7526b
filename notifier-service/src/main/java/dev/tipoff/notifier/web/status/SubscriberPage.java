package dev.tipoff.notifier.web.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Text;
import dev.tipoff.notifier.api.subscribers.DeliveryCursor;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.lookup.Explainer;
import dev.tipoff.notifier.lookup.Explanation;
import dev.tipoff.notifier.lookup.Finding;
import dev.tipoff.notifier.lookup.FoundReaders;
import dev.tipoff.notifier.lookup.ReaderSearch;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import io.quarkus.qute.TemplateData;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers "why did I not get that mail?", above a reader's subscribers, alerts and deliveries. */
@Path("/status/subscriber")
public class SubscriberPage {

    /** @param barred why the address gets no mail */
    @TemplateData
    public record SubscriberCard(
            String id,
            String link,
            @Nullable String email,
            @Nullable Finding barred,
            List<AlertRow> alerts) {}

    private final Pages pages;
    private final ReaderSearch search;
    private final Explainer explainer;
    private final Histories histories;

    SubscriberPage(Pages pages, ReaderSearch search, Explainer explainer, Histories histories) {

        this.pages = pages;
        this.search = search;
        this.explainer = explainer;
        this.histories = histories;
    }

    static String link(String subscriberId) {
        return "status/subscriber?who=" + URLEncoder.encode(subscriberId, UTF_8);
    }

    @RolesAllowed(Scopes.LOOKUP_PAGE)
    @GET
    public Uni<Response> show(
            @QueryParam("who") @Nullable String who,
            @QueryParam("article") @Nullable String article,
            @QueryParam("after") @Nullable String after,
            RoutingContext context) {
        PageRequest request = pages.forOperators(context.request());
        String typed = Text.trim(requireNonNullElse(who, ""));
        TemplateInstance page = request.template("status/subscriber.html")
                .data("title", "Look up a reader")
                .data("who", typed)
                .data("article", Text.trim(requireNonNullElse(article, "")));
        if (typed.isEmpty()) {
            return request.respond(200, page);
        }
        try {
            Optional<String> wanted = Explainer.wanted(article);
            DeliveryCursor place = DeliveryCursor.after(after);
            return StatusSection.of(
                            "Cassandra", search.find(typed, Caller.of(context).reach()))
                    .chain(found -> found.known()
                            .map(readers -> fill(page, readers, wanted, place))
                            .orElseGet(() -> Uni.createFrom().item(page.data("problem", found.problem()))))
                    .chain(filled -> request.respond(200, filled));
        } catch (BadInput wrong) {
            return request.respond(400, page.data("problem", wrong.getMessage()));
        }
    }

    /** Deliveries are listed for one subscriber: the only one, or the one whose id was given. */
    private Uni<TemplateInstance> fill(
            TemplateInstance page, FoundReaders readers, Optional<String> wanted, DeliveryCursor place) {
        List<SubscriberCard> cards =
                readers.subscribers().stream().map(each -> card(each, wanted)).toList();
        Optional<SubscriberCard> listed = cards.stream()
                .filter(card -> cards.size() == 1 || card.id().equals(readers.who()))
                .findFirst();
        page.data("subscribers", cards).data("more", readers.more()).data("requests", readers.requests());
        return StatusSection.of("Kafka, Elasticsearch or Cassandra", explainer.explain(readers, wanted))
                .invoke(answer -> page.data("answer", answer))
                .chain(answer -> listed.map(card -> StatusSection.of(
                                        "Cassandra",
                                        histories.of(card.id(), articleId(answer, wanted), place, readers.within()))
                                .map(history -> page.data("history", history).data("link", card.link())))
                        .orElse(Uni.createFrom().item(page)));
    }

    private static @Nullable String articleId(StatusSection<Explainer.Answer> answer, Optional<String> wanted) {
        return answer.known()
                .flatMap(known -> known.explanations().stream()
                        .filter(each -> each.answer().equals(known.finding()))
                        .findFirst())
                .map(Explanation::articleId)
                .or(() -> wanted)
                .orElse(null);
    }

    private static SubscriberCard card(FoundReaders.Subscriber subscriber, Optional<String> wanted) {
        return new SubscriberCard(
                subscriber.id(),
                link(subscriber.id()) + "&article=" + URLEncoder.encode(wanted.orElse(""), UTF_8),
                subscriber.address() == null ? null : subscriber.address().value(),
                subscriber.barred(),
                subscriber.alerts().stream().map(AlertRow::of).toList());
    }
}

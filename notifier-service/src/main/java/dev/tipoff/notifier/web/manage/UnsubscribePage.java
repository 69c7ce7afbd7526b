package dev.tipoff.notifier.web.manage;

import static java.util.Objects.requireNonNull;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.core.schedule.Schedule;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.links.Unsubscription;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.editor.AlertForm;
import dev.tipoff.notifier.web.editor.FormChoices;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import io.quarkus.qute.TemplateData;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Asks on a GET, since mail scanners follow links, and acts on a POST. That stops all of the mail's alerts whatever its body
 * (RFC 8058), unless it is this page's own form, which chooses among them or asks for less mail.
 */
@Path("/" + Links.UNSUBSCRIBE + "/{token}")
@PermitAll
public class UnsubscribePage {
    @TemplateData
    public record Item(String id, String name, String when) {}

    /**
     * @param named the alerts that the link names
     * @param all of the subscribers who have the address
     */
    private record Covered(List<String> subscriberIds, List<Alert> named, List<Alert> all) {}

    private static final String HOW = "by the link in a mail";
    private static final List<Frequency> CALMER = List.of(Frequency.DAILY, Frequency.WEEKLY);

    private final Pages pages;
    private final Links links;
    private final Bodies bodies;
    private final Visitors visitors;
    private final ReadersAlerts alerts;
    private final Publications publications;

    UnsubscribePage(
            Pages pages,
            Links links,
            Bodies bodies,
            Visitors visitors,
            ReadersAlerts alerts,
            Publications publications) {
        this.publications = publications;
        this.pages = pages;
        this.links = links;
        this.bodies = bodies;
        this.visitors = visitors;
        this.alerts = alerts;
    }

    @GET
    public Uni<Response> ask(@PathParam("token") String token, HttpServerRequest http) {
        return pages.serve(
                http,
                request -> covered(token, request).chain(covered -> {
                    List<Alert> running = running(covered.named());
                    return request.respond(
                            200,
                            running.isEmpty()
                                    ? done(request, covered.named(), List.of())
                                    : form(request, running, false));
                }));
    }

    @POST
    public Uni<Response> act(@PathParam("token") String token, HttpServerRequest http) {
        return pages.serve(
                http,
                request -> bodies.form(http)
                        .onFailure(BadInput.class)
                        .recoverWithItem(Form.EMPTY)
                        .chain(form -> covered(token, request).chain(covered -> {
                            Map<Boolean, List<Alert>> chosen = covered.named().stream()
                                    .collect(Collectors.partitioningBy(
                                            alert -> form.get("choose").isEmpty()
                                                    || form.all("alert").contains(alert.id())));
                            List<Alert> ticked = requireNonNull(chosen.get(true));
                            List<Alert> others = running(requireNonNull(chosen.get(false)));
                            if (ticked.isEmpty() && !others.isEmpty()) {
                                return request.respond(400, form(request, others, true));
                            }
                            return CALMER.stream()
                                    .filter(each -> each.label().equals(form.get("less")))
                                    .findFirst()
                                    .map(frequency -> slowDown(request, covered, ticked, frequency))
                                    .orElseGet(() -> alerts.unsubscribe(withTwins(ticked, covered), HOW)
                                            .replaceWith(() -> done(request, ticked, others)))
                                    .chain(page -> request.respond(200, page));
                        })));
    }

    private Uni<Covered> covered(String token, PageRequest request) {
        Unsubscription what = links.unsubscription(token).orElseThrow(PageError.Kind.BAD_LINK::raise);
        // Stopping mail must not wait for a publication to be declared again.
        Publication look = publications.find(what.publication().name()).orElse(Publication.DEFAULT);
        return visitors.readAs(request, look, what.subscriberId())
                .chain(found -> visitors.sharing(what.subscriberId(), found))
                .chain(ids -> alerts.all(ids)
                        .map(all -> new Covered(
                                ids, all.stream().filter(what::covers).toList(), all)));
    }

    /** A copy under another of the address's subscribers would send the same mail. */
    private List<Alert> withTwins(List<Alert> chosen, Covered covered) {
        return covered.all().stream()
                .filter(each -> chosen.contains(each)
                        || (covered.subscriberIds().size() > 1
                                && alerts.twinOf(
                                                each,
                                                chosen.stream()
                                                        .filter(one -> !one.subscriberId()
                                                                .equals(each.subscriberId()))
                                                        .toList())
                                        .isPresent()))
                .toList();
    }

    private Uni<TemplateInstance> slowDown(
            PageRequest request, Covered covered, List<Alert> chosen, Frequency frequency) {
        List<Alert> wanted = chosen.stream().filter(Alert::isWanted).toList();
        return Each.run(
                        withTwins(wanted, covered).stream()
                                .filter(alert -> alert.isWanted() && isMoreOften(alert, frequency))
                                .toList(),
                        1,
                        alert -> alerts.edit(
                                        covered.subscriberIds(), alert, AlertChoices.of(slowed(alert, frequency)), HOW)
                                .replaceWithVoid())
                .replaceWith(() -> request.page("unsubscribe", request.words().say("unsubscribe_less_done"))
                        .data("done", true)
                        .data("alerts", List.of())
                        .data(
                                "goOn",
                                items(
                                        request,
                                        wanted.stream()
                                                .map(alert -> slowed(alert, frequency))
                                                .toList())));
    }

    private static Alert slowed(Alert alert, Frequency frequency) {
        Schedule before = alert.schedule();
        return isMoreOften(alert, frequency)
                ? alert.with(
                        alert.name(),
                        Schedule.of(
                                        frequency,
                                        before.zone(),
                                        before.frequency().hasTimeOfDay() ? before.time() : AlertForm.MORNING,
                                        null)
                                .withQuietHours(before.quietHours()))
                : alert;
    }

    private static boolean isMoreOften(Alert alert, Frequency frequency) {
        return alert.schedule().frequency().compareTo(frequency) < 0;
    }

    private static List<Alert> running(List<Alert> all) {
        return all.stream()
                .filter(alert -> alert.status() != AlertStatus.UNSUBSCRIBED)
                .toList();
    }

    private static TemplateInstance form(PageRequest request, List<Alert> running, boolean noneTicked) {
        return request.page("unsubscribe")
                .data("done", false)
                .data("alerts", names(running))
                .data("items", items(request, running))
                .data("noneTicked", noneTicked)
                .data(
                        "less",
                        CALMER.stream()
                                .filter(frequency -> running.stream()
                                        .anyMatch(alert -> alert.isWanted() && isMoreOften(alert, frequency)))
                                .map(frequency -> new FormChoices.Choice(
                                        frequency.label(),
                                        request.words().of("unsubscribe_less", frequency),
                                        "",
                                        false))
                                .toList());
    }

    private static TemplateInstance done(PageRequest request, List<Alert> stopped, List<Alert> others) {
        return request.page("unsubscribe", request.words().say("unsubscribe_done"))
                .data("done", true)
                .data("alerts", names(stopped))
                .data("goOn", items(request, others));
    }

    private static List<Item> items(PageRequest request, List<Alert> shown) {
        return shown.stream()
                .map(alert -> new Item(
                        alert.id(), ArticleView.label(alert), AlertCards.when(alert.schedule(), request.words())))
                .sorted(Comparator.comparing(Item::name))
                .toList();
    }

    private static List<String> names(List<Alert> shown) {
        return shown.stream().map(ArticleView::label).sorted().toList();
    }
}

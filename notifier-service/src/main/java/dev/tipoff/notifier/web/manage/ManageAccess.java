package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import dev.tipoff.notifier.web.page.Visitors.Visitor;
import dev.tipoff.store.alerts.AlertStore;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What all pages under a manage link do first: admit its bearer, and find the alert that the address names. */
@Singleton
class ManageAccess {

    /** @param home the path of their list of alerts */
    record Visit(PageRequest request, Visitor visitor, String home) {
        Words words() {
            return request.words();
        }

        Response after(ChangeNotice done) {
            return done.at(request, home);
        }

        /** Asks before a step that is hard to undo, in the words {@code ask_STEP}. */
        TemplateInstance ask(String step, List<String> alertNames) {
            return request.page("ask", words().say("ask_" + step))
                    .data("text", words().say("ask_" + step + "_text"))
                    .data("button", words().say("ask_" + step + "_button"))
                    .data("alerts", alertNames)
                    .data("home", home);
        }

        Uni<Response> show(TemplateInstance page) {
            return request.respond(200, page);
        }
    }

    private final Pages pages;
    private final Links links;
    private final Visitors visitors;
    private final ReadersAlerts alerts;
    private final Bodies bodies;
    private final AlertStore store;

    ManageAccess(Pages pages, Links links, Visitors visitors, ReadersAlerts alerts, Bodies bodies, AlertStore store) {
        this.store = store;
        this.bodies = bodies;
        this.pages = pages;
        this.links = links;
        this.visitors = visitors;
        this.alerts = alerts;
    }

    Uni<Response> serve(String token, HttpServerRequest http, Function<Visit, Uni<Response>> answer) {
        return pages.serve(http, request -> admit(token, request).chain(answer::apply));
    }

    Uni<Response> serveAlert(String token, HttpServerRequest http, BiFunction<Visit, Alert, Uni<Response>> answer) {
        return serve(
                token,
                http,
                visit -> alert(visit)
                        .chain(alert -> answer.apply(visit, alert.orElseThrow(PageError.Kind.NO_ALERT::raise))));
    }

    /** The body is read first, since it does not wait. */
    Uni<Response> serveForm(String token, HttpServerRequest http, BiFunction<Visit, Form, Uni<Response>> answer) {
        return pages.serve(
                http,
                request -> bodies.form(http)
                        .chain(form -> admit(token, request).chain(visit -> answer.apply(visit, form))));
    }

    Uni<Visit> admit(String token, PageRequest request) {
        return visitors.admit(request, links.managePass(token))
                .map(visitor -> new Visit(request, visitor, links.local(links.toManage(visitor.pass()))));
    }

    /** The alert's id is in the query string, since it may hold what a path cannot, such as two dots. */
    Uni<Optional<Alert>> alert(Visit visit) {
        return alerts.find(visit.visitor().ids(), alertId(visit))
                .map(found -> found.filter(
                        alert -> alert.publication().equals(visit.request().publication())));
    }

    /** Fails if the alert is somebody else's. */
    Uni<Void> requireGone(Visit visit) {
        return store.get(alertId(visit))
                .chain(found -> found.isEmpty()
                        ? Uni.createFrom().voidItem()
                        : Uni.createFrom().failure(PageError.Kind.NO_ALERT.raise()));
    }

    private static String alertId(Visit visit) {
        return AlertJson.id(Form.ofQuery(visit.request().http()).get("alert"));
    }
}

package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import dev.tipoff.notifier.web.page.Visitors.Visitor;
import dev.tipoff.notifier.web.page.Words;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What all pages under a manage link do first: admit its bearer, and find the alert that the address names. */
@Singleton
class ManageAccess {

    /** @param home the path of their list of alerts */
    record Visit(Visitor visitor, String home) {}

    private final Pages pages;
    private final Words words;
    private final Links links;
    private final Visitors visitors;
    private final ReadersAlerts alerts;

    ManageAccess(Pages pages, Words words, Links links, Visitors visitors, ReadersAlerts alerts) {
        this.pages = pages;
        this.words = words;
        this.links = links;
        this.visitors = visitors;
        this.alerts = alerts;
    }

    Uni<Response> serve(String token, Function<Visit, Uni<Response>> answer) {
        return pages.serve(() -> visitors.admit(links.managePass(token))
                .chain(visitor -> answer.apply(new Visit(visitor, links.local(links.toManage(visitor.pass()))))));
    }

    /** The alert's id is in the query string, since it may hold what a path cannot, such as two dots. */
    Uni<Response> serve(String token, HttpServerRequest request, BiFunction<Visit, Alert, Uni<Response>> answer) {
        return serve(
                token,
                visit -> alerts.find(
                                visit.visitor().id(),
                                AlertJson.id(Form.ofQuery(request).get("alert")))
                        .chain(alert -> answer.apply(visit, alert.orElseThrow(PageError.Kind.NO_ALERT::raise))));
    }

    /** Asks before a step that is hard to undo, in the words {@code ask_STEP}. */
    Uni<Response> ask(Visit visit, String step, List<String> alertNames) {
        return pages.respond(
                200,
                pages.template("ask")
                        .data("title", words.say("ask_" + step))
                        .data("text", words.say("ask_" + step + "_text"))
                        .data("button", words.say("ask_" + step + "_button"))
                        .data("alerts", alertNames)
                        .data("home", visit.home()));
    }
}

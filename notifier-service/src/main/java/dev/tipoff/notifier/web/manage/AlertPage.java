package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.web.editor.AlertEditor;
import dev.tipoff.notifier.web.editor.AlertForm;
import dev.tipoff.notifier.web.editor.Previews;
import dev.tipoff.notifier.web.page.ClientAddresses;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Words;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.function.Function;

/** What a reader does to one alert, which {@code ?alert=} names. */
@Path("/" + Links.MANAGE + "/{token}/alert")
@PermitAll
public class AlertPage {

    private static final int RECENT = 30;

    private final ManageAccess access;
    private final Pages pages;
    private final Words words;
    private final AlertEditor editor;
    private final Previews previews;
    private final ClientAddresses clients;
    private final Bodies bodies;
    private final AlertCards cards;
    private final ReadersAlerts alerts;

    AlertPage(
            ManageAccess access,
            Pages pages,
            Words words,
            AlertEditor editor,
            Previews previews,
            ClientAddresses clients,
            Bodies bodies,
            AlertCards cards,
            ReadersAlerts alerts) {
        this.access = access;
        this.pages = pages;
        this.words = words;
        this.editor = editor;
        this.previews = previews;
        this.clients = clients;
        this.bodies = bodies;
        this.cards = cards;
        this.alerts = alerts;
    }

    @GET
    @Path("/edit")
    public Uni<Response> edit(@PathParam("token") String token, HttpServerRequest request) {
        return access.serve(
                token,
                request,
                (visit, alert) ->
                        editor.show(page(visit, alert), editor.formOf(alert), AlertEditor.Errors.NONE, request));
    }

    @POST
    @Path("/edit")
    public Uni<Response> save(@PathParam("token") String token, HttpServerRequest request) {
        return pages.serve(() -> bodies.form(request)
                .chain(fields -> access.serve(token, request, (visit, alert) -> {
                    AlertForm form = editor.submitted(fields, alert.schedule().zone(), alert.search());
                    if (AlertEditor.wantsFragment(request)) {
                        return editor.fragment(form, request);
                    }
                    if (AlertEditor.previewsOnly(fields)) {
                        return editor.show(page(visit, alert), form, AlertEditor.Errors.NONE, request);
                    }
                    return editor.check(form)
                            .chain(errors -> errors.any()
                                    ? editor.show(page(visit, alert), form, errors, request)
                                    : alerts.edit(alert, editor.choices(form))
                                            .map(saved -> ChangeNotice.SAVED.at(visit.home())));
                })));
    }

    @GET
    @Path("/matches")
    public Uni<Response> matches(@PathParam("token") String token, HttpServerRequest request) {
        return access.serve(
                token,
                request,
                (visit, alert) -> previews.latest(alert, RECENT, clients.of(request))
                        .chain(stories -> pages.respond(
                                200,
                                pages.template("matches")
                                        .data("title", ArticleView.label(alert))
                                        .data("heading", words.say("matches_recent"))
                                        .data("stories", stories)
                                        .data("previous", 0)
                                        .data("next", 0)
                                        .data("home", visit.home()))));
    }

    @POST
    @Path("/pause")
    public Uni<Response> pause(@PathParam("token") String token, HttpServerRequest request) {
        return change(token, request, alerts::pause, ChangeNotice.PAUSED);
    }

    @POST
    @Path("/resume")
    public Uni<Response> resume(@PathParam("token") String token, HttpServerRequest request) {
        return change(token, request, alerts::resume, ChangeNotice.RESUMED);
    }

    @GET
    @Path("/delete")
    public Uni<Response> askToDelete(@PathParam("token") String token, HttpServerRequest request) {
        return access.serve(
                token, request, (visit, alert) -> access.ask(visit, "delete", List.of(ArticleView.label(alert))));
    }

    @POST
    @Path("/delete")
    public Uni<Response> delete(@PathParam("token") String token, HttpServerRequest request) {
        return change(token, request, alerts::delete, ChangeNotice.DELETED);
    }

    private Uni<Response> change(
            String token, HttpServerRequest request, Function<Alert, Uni<Void>> step, ChangeNotice done) {
        return access.serve(token, request, (visit, alert) -> step.apply(alert).map(changed -> done.at(visit.home())));
    }

    private TemplateInstance page(ManageAccess.Visit visit, Alert alert) {
        return pages.page("edit")
                .data("home", visit.home())
                .data(
                        "action",
                        visit.home() + "/alert/edit?alert=" + cards.of(alert).key());
    }
}

package dev.tipoff.notifier.web.manage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.web.editor.AlertEditor;
import dev.tipoff.notifier.web.editor.AlertForm;
import dev.tipoff.notifier.web.editor.Previews;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.Function;

/** What a reader does to one alert, which {@code ?alert=} names. */
@Path("/" + Links.MANAGE + "/{token}/alert")
@PermitAll
public class AlertPage {

    private static final int RECENT = 30;

    private final ManageAccess access;
    private final AlertEditor editor;
    private final Previews previews;
    private final ReadersAlerts alerts;

    AlertPage(ManageAccess access, AlertEditor editor, Previews previews, ReadersAlerts alerts) {
        this.access = access;
        this.editor = editor;
        this.previews = previews;
        this.alerts = alerts;
    }

    @GET
    @Path("/edit")
    public Uni<Response> edit(@PathParam("token") String token, HttpServerRequest http) {
        return access.serveAlert(
                token,
                http,
                (visit, alert) -> editor.show(
                        visit.request(),
                        page(visit, alert),
                        editor.formOf(visit.request(), alert),
                        AlertEditor.Errors.NONE));
    }

    @POST
    @Path("/edit")
    public Uni<Response> save(@PathParam("token") String token, HttpServerRequest http) {
        return access.serveForm(
                token,
                http,
                (visit, fields) -> access.alert(visit).chain(found -> {
                    Alert alert = found.orElseThrow(PageError.Kind.NO_ALERT::raise);
                    PageRequest request = visit.request();
                    AlertForm form =
                            editor.submitted(request, fields, alert.schedule().zone(), alert);
                    return editor.save(
                            request,
                            page(visit, alert),
                            fields,
                            form,
                            choices -> alerts.edit(visit.visitor().ids(), alert, choices, ReadersAlerts.ON_MANAGE_PAGE)
                                    .map(merged -> visit.after(merged ? ChangeNotice.MERGED : ChangeNotice.SAVED)));
                }));
    }

    @GET
    @Path("/matches")
    public Uni<Response> matches(@PathParam("token") String token, HttpServerRequest http) {
        return access.serveAlert(
                token,
                http,
                (visit, alert) -> previews.latest(visit.request(), alert, RECENT)
                        .chain(stories -> visit.show(visit.request()
                                .page("matches", ArticleView.label(alert))
                                .data("heading", visit.words().say("matches_recent"))
                                .data("stories", stories)
                                .data("previous", 0)
                                .data("next", 0)
                                .data("home", visit.home()))));
    }

    @POST
    @Path("/pause")
    public Uni<Response> pause(@PathParam("token") String token, HttpServerRequest http) {
        return change(token, http, alerts::pause, AlertStatus.PAUSED, ChangeNotice.PAUSED);
    }

    @POST
    @Path("/resume")
    public Uni<Response> resume(@PathParam("token") String token, HttpServerRequest http) {
        return change(token, http, alerts::resume, AlertStatus.ACTIVE, ChangeNotice.RESUMED);
    }

    @GET
    @Path("/delete")
    public Uni<Response> askToDelete(@PathParam("token") String token, HttpServerRequest http) {
        return access.serveAlert(
                token, http, (visit, alert) -> visit.show(visit.ask("delete", List.of(ArticleView.label(alert)))));
    }

    /** One that is gone already was deleted by the first of two taps. */
    @POST
    @Path("/delete")
    public Uni<Response> delete(@PathParam("token") String token, HttpServerRequest http) {
        return access.serve(
                token,
                http,
                visit -> access.alert(visit)
                        .chain(found -> found.map(alert -> alerts.delete(alert, ReadersAlerts.ON_MANAGE_PAGE))
                                .orElseGet(() -> access.requireGone(visit)))
                        .map(done -> visit.after(ChangeNotice.DELETED)));
    }

    private Uni<Response> change(
            String token,
            HttpServerRequest http,
            Function<Alert, Uni<Alert>> step,
            AlertStatus wanted,
            ChangeNotice done) {
        return access.serveAlert(
                token,
                http,
                (visit, alert) -> step.apply(alert)
                        .map(after -> visit.after(after.status() == wanted ? done : ChangeNotice.UNCHANGED)));
    }

    private static TemplateInstance page(ManageAccess.Visit visit, Alert alert) {
        return visit.request()
                .page("edit")
                .data("home", visit.home())
                .data(
                        "action",
                        visit.request()
                                .keepingLanguage(
                                        visit.home() + "/alert/edit?alert=" + URLEncoder.encode(alert.id(), UTF_8)));
    }
}

package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.alerts.ReadersAlerts;
import dev.tipoff.notifier.web.editor.AlertEditor;
import dev.tipoff.notifier.web.editor.AlertForm;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.notifier.web.page.Visitors;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

/** The subscribe page under a manage link. Its bearer can make any alert into any other, so a new one needs no confirmation. */
@Path("/" + Links.MANAGE + "/{token}/new")
@PermitAll
public class NewAlertPage {
    private final ManageAccess access;
    private final AlertEditor editor;
    private final ReadersAlerts alerts;
    private final PageSettings settings;

    NewAlertPage(ManageAccess access, AlertEditor editor, ReadersAlerts alerts, PageSettings settings) {
        this.access = access;
        this.editor = editor;
        this.alerts = alerts;
        this.settings = settings;
    }

    @GET
    public Uni<Response> show(@PathParam("token") String token, HttpServerRequest http) {
        return access.serve(
                token,
                http,
                visit -> editor.show(
                        visit.request(),
                        page(visit).data("guessZone", true),
                        editor.linked(visit.request(), settings.timeZone()),
                        AlertEditor.Errors.NONE));
    }

    @POST
    public Uni<Response> create(@PathParam("token") String token, HttpServerRequest http) {
        return access.serveForm(token, http, (visit, fields) -> {
            Visitors.Visitor visitor = visit.visitor();
            AlertForm form = editor.submitted(visit.request(), fields, settings.timeZone(), null);
            return editor.save(
                    visit.request(),
                    page(visit),
                    fields,
                    form,
                    choices -> alerts.create(visitor.ids(), visitor.id(), choices)
                            .map(created -> visit.after(ChangeNotice.CREATED)));
        });
    }

    private TemplateInstance page(ManageAccess.Visit visit) {
        EmailAddress address =
                visit.visitor().address().filter(any -> settings.subscribe()).orElseThrow(PageError.Kind.OFF::raise);
        return visit.request()
                .page("subscribe")
                .data("action", visit.request().keepingLanguage(visit.home() + "/new"))
                .data("home", visit.home())
                .data("email", "")
                .data("knownAddress", address.value());
    }
}

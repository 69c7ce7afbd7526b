package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertStatus;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.alerts.AlertWriter;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Words;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** Asks on a GET, since mail scanners follow links, and acts on a POST, whatever its body (RFC 8058). */
@Path("/" + Links.UNSUBSCRIBE + "/{token}")
@PermitAll
public class UnsubscribePage {

    private final Words words;
    private final Pages pages;
    private final Links links;
    private final AlertWriter writer;

    UnsubscribePage(Words words, Pages pages, Links links, AlertWriter writer) {
        this.words = words;
        this.pages = pages;
        this.links = links;
        this.writer = writer;
    }

    @GET
    public Uni<Response> ask(@PathParam("token") String token) {
        return pages.serve(links.unsubscription(token)
                .map(what -> writer.covered(what).map(all -> {
                    List<Alert> running = all.stream()
                            .filter(alert -> alert.status() != AlertStatus.UNSUBSCRIBED)
                            .toList();
                    return running.isEmpty() ? page(all, true) : page(running, false);
                })));
    }

    @POST
    public Uni<Response> stop(@PathParam("token") String token) {
        return pages.serve(links.unsubscription(token)
                .map(what -> writer.unsubscribe(what).map(alerts -> page(alerts, true))));
    }

    private TemplateInstance page(List<Alert> alerts, boolean done) {
        return pages.template("unsubscribe")
                .data("title", words.say(done ? "unsubscribe_done" : "unsubscribe_title"))
                .data("done", done)
                .data("alerts", alerts.stream().map(ArticleView::label).sorted().toList());
    }
}

package dev.tipoff.notifier.web.manage;

import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.api.subscribers.Exports;
import dev.tipoff.notifier.auth.Audit;
import dev.tipoff.notifier.auth.SharedSubscribers;
import dev.tipoff.notifier.erasure.ReaderErasure;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.store.subscribers.ErasedReaders;
import dev.tipoff.store.subscribers.Subscribers;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** A reader's export and erasure. Both take in every subscriber who has the address, and every publication. */
@Path("/" + Links.MANAGE + "/{token}")
@PermitAll
public class ReaderDataPage {
    private final ManageAccess access;
    private final Pages pages;
    private final Links links;
    private final Exports exports;
    private final ReaderErasure erasure;
    private final ErasedReaders erased;
    private final Subscribers subscribers;
    private final SharedSubscribers shared;

    ReaderDataPage(
            ManageAccess access,
            Pages pages,
            Links links,
            Exports exports,
            ReaderErasure erasure,
            ErasedReaders erased,
            Subscribers subscribers,
            SharedSubscribers shared) {
        this.access = access;
        this.pages = pages;
        this.links = links;
        this.exports = exports;
        this.erasure = erasure;
        this.erased = erased;
        this.subscribers = subscribers;
        this.shared = shared;
    }

    @GET
    @Path("/export")
    public Uni<Response> export(@PathParam("token") String token, HttpServerRequest http) {
        return access.serve(
                token,
                http,
                visit -> exports.forReader(
                                visit.visitor().ids(), visit.visitor().pass().reach())
                        .invoke(() -> visit.visitor()
                                .ids()
                                .forEach(id -> Audit.log("The reader", "exported " + Audit.subscriber(id))))
                        .map(export -> Pages.unshared(Response.ok(export, "application/json"))
                                .header("Content-Disposition", "attachment; filename=\"alerts.json\"")
                                .build()));
    }

    @GET
    @Path("/erase")
    public Uni<Response> askToErase(@PathParam("token") String token, HttpServerRequest http) {
        return access.serve(
                token,
                http,
                visit -> requireReach(visit)
                        .chain(() -> Each.map(
                                visit.visitor().ids(),
                                8,
                                id -> shared.isShared(
                                        id, PublicationSet.of(visit.request().publication()))))
                        .chain(elsewhere -> visit.show(
                                visit.ask("erase", List.of()).data("everywhere", elsewhere.contains(true)))));
    }

    /** The link dies with its subscriber's first step, so the rest must outlast an outage and the reader's request. */
    @POST
    @Path("/erase")
    public Uni<Response> erase(@PathParam("token") String token, HttpServerRequest http) {
        return pages.serve(
                http,
                request -> access.admit(token, request)
                        .call(this::requireReach)
                        .chain(visit -> Each.run(
                                        visit.visitor().ids(),
                                        8,
                                        id -> RetryPolicy.STANDARD.with(() -> erasure.byReader(id)))
                                .memoize()
                                .indefinitely())
                        .onFailure(PageError.class)
                        .recoverWithUni(refusal -> unlessErased(token, refusal))
                        .chain(() -> request.respond(200, request.notice("erased"))));
    }

    /** A second tap finds the link dead, and its subscriber erased. */
    private Uni<Void> unlessErased(String token, PageError refusal) {
        if (refusal.kind() != PageError.Kind.OLD_LINK) {
            return Uni.createFrom().failure(refusal);
        }
        String id = links.managePass(token).orElseThrow().subscriberId();
        return Uni.combine()
                .all()
                .unis(subscribers.address(id), erased.last(id, null))
                .with((address, erasedAt) -> address.isEmpty() && erasedAt.isPresent())
                .chain(gone ->
                        gone ? Uni.createFrom().voidItem() : Uni.createFrom().failure(refusal));
    }

    private Uni<Void> requireReach(ManageAccess.Visit visit) {
        return shared.isShared(visit.visitor().id(), visit.visitor().pass().reach())
                .chain(beyond -> beyond
                        ? Uni.createFrom().failure(PageError.Kind.SHARED.raise())
                        : Uni.createFrom().voidItem());
    }
}

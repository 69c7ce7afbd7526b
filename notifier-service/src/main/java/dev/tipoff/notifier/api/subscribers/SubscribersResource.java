package dev.tipoff.notifier.api.subscribers;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.i18n.LanguageTag;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.Fields;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.publication.PublicationSet;
import dev.tipoff.core.publication.Publications;
import dev.tipoff.delivery.links.BadgeOwner;
import dev.tipoff.delivery.links.LinkGrant;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.auth.Audit;
import dev.tipoff.notifier.auth.Caller;
import dev.tipoff.notifier.auth.Scopes;
import dev.tipoff.notifier.auth.SharedSubscribers;
import dev.tipoff.notifier.erasure.ReaderErasure;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.Listing;
import dev.tipoff.notifier.http.ProblemException;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.store.subscribers.Subscriber;
import dev.tipoff.store.subscribers.Subscribers;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import java.time.Clock;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jspecify.annotations.Nullable;

@Path("/api/subscribers")
public class SubscribersResource {
    @RegisterForReflection
    @Schema(name = "Address")
    public record Address(
            String id,
            String email,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String locale) {
        static Address of(Subscriber subscriber) {
            return new Address(subscriber.id(), subscriber.address().value(), subscriber.localeTag());
        }
    }

    @RegisterForReflection
    @Schema(name = "Links")
    public record SignedLinks(String subscribe, String manage, String badge) {}

    @Schema(name = "AddressChange", description = "A locale of null brings back each publication's language")
    record AddressChange(@Nullable String email, @Nullable String locale) {}

    private final Bodies bodies;
    private final Subscribers subscribers;
    private final SharedSubscribers shared;
    private final Exports exports;
    private final ReaderErasure erasure;
    private final Links links;
    private final Publications publications;
    private final Clock clock;
    private final PageSettings settings;

    SubscribersResource(
            Bodies bodies,
            Subscribers subscribers,
            SharedSubscribers shared,
            Exports exports,
            ReaderErasure erasure,
            Links links,
            Publications publications,
            Clock clock,
            PageSettings settings) {
        this.bodies = bodies;
        this.subscribers = subscribers;
        this.shared = shared;
        this.exports = exports;
        this.erasure = erasure;
        this.links = links;
        this.publications = publications;
        this.clock = clock;
        this.settings = settings;
    }

    @GET
    @RolesAllowed(Scopes.SUBSCRIBERS_READ)
    @Operation(operationId = "findSubscribers", summary = "List the subscribers who have an address")
    public Uni<Listing<Address>> find(
            @QueryParam("email") @Parameter(required = true) @Nullable String email, @Context RoutingContext context) {
        if (email == null) {
            throw new BadInput("Say whom to find, as in ?email=reader@example.org.");
        }
        PublicationSet reach = Caller.of(context).reach();
        return subscribers
                .withAddress(EmailAddress.parse(email))
                .chain(ids -> Each.map(
                        ids,
                        8,
                        id -> shared.isKnown(id, reach)
                                .chain(known -> known
                                        ? subscribers.get(id)
                                        : Uni.createFrom().item(Optional.<Subscriber>empty()))))
                .map(found -> new Listing<>(
                        found.stream()
                                .flatMap(Optional::stream)
                                .map(Address::of)
                                .toList(),
                        null));
    }

    @GET
    @Path("/{id}")
    @RolesAllowed(Scopes.SUBSCRIBERS_READ)
    @Operation(operationId = "exportSubscriber", summary = "Export all that is on record of a subscriber")
    public Uni<Exports.Export> export(@PathParam("id") String id, @Context RoutingContext context) {
        Caller caller = Caller.of(context);
        return exports.of(AlertJson.subscriberId(id), caller.reach())
                .map(found -> found.orElseThrow(() -> unknown(id)))
                .invoke(export -> caller.audit("exported " + Audit.subscriber(export.id())));
    }

    @PATCH
    @Path("/{id}")
    @RolesAllowed(Scopes.SUBSCRIBERS_WRITE)
    @Operation(operationId = "changeAddress", summary = "Change the address or the language")
    @RequestBody(
            content = @Content(mediaType = APPLICATION_JSON, schema = @Schema(implementation = AddressChange.class)))
    public Uni<Address> change(@PathParam("id") String id, @Context RoutingContext context) {
        String subscriberId = AlertJson.subscriberId(id);
        return bodies.json(context.request()).chain(patch -> {
            Fields fields = new Fields("A patch", patch);
            String email = fields.raw("email");
            LanguageTag locale = AlertJson.locale(fields);
            boolean setsLocale = locale != null || patch.has("locale");
            if (email == null && !setsLocale) {
                throw new BadInput(
                        "email is missing. It and locale are the fields of a subscriber that can be changed.");
            }
            EmailAddress address = email == null ? null : EmailAddress.parse(email);
            return shared.requireOwn(subscriberId, Caller.of(context))
                    .chain(() -> subscribers.get(subscriberId))
                    .map(found -> found.orElseThrow(() -> unknown(id)))
                    .map(before -> new Subscriber(
                            subscriberId,
                            requireNonNullElse(address, before.address()),
                            setsLocale ? locale : before.locale()))
                    .call(() -> address == null ? Uni.createFrom().voidItem() : subscribers.put(subscriberId, address))
                    .call(() -> setsLocale
                            ? subscribers.putLocale(subscriberId, locale)
                            : Uni.createFrom().voidItem())
                    .map(Address::of);
        });
    }

    /** It succeeds for an unknown subscriber too, who may be one that was erased in part. */
    @DELETE
    @Path("/{id}")
    @RolesAllowed(Scopes.SUBSCRIBERS_ERASE)
    @Operation(operationId = "eraseSubscriber", summary = "Erase a subscriber from every store")
    public Uni<Void> erase(@PathParam("id") String id, @Context RoutingContext context) {
        Caller caller = Caller.of(context);
        String subscriberId = AlertJson.subscriberId(id);
        return shared.requireOwn(subscriberId, caller).chain(() -> erasure.byClient(subscriberId, caller));
    }

    @POST
    @Path("/{id}/links")
    @RolesAllowed(Scopes.LINKS_WRITE)
    @Operation(operationId = "signLinks", summary = "Sign URLs for the reader's browser")
    public Uni<SignedLinks> links(
            @PathParam("id") String id,
            @QueryParam("publication") @Nullable String publication,
            @Context RoutingContext context) {
        Caller caller = Caller.of(context);
        boolean confined = !caller.reach().isAll();
        return bodies.jsonIfAny(context.request()).map(body -> {
            Optional<Publication> asked = publications.given(publication).or(() -> body.flatMap(publications::given));
            LinkGrant pass = new LinkGrant(
                    AlertJson.subscriberId(id),
                    null,
                    clock.instant().plus(settings.linkLifetime()),
                    caller.require(asked.orElse(Publication.DEFAULT)),
                    confined);
            return new SignedLinks(
                    links.toSubscribe(pass),
                    links.toManage(pass),
                    links.to(new BadgeOwner(
                            pass.subscriberId(), asked.isPresent() || confined ? pass.publication() : null)));
        });
    }

    private static ProblemException unknown(String id) {
        return ProblemException.notFound("There is no subscriber with the id " + id + ".");
    }
}

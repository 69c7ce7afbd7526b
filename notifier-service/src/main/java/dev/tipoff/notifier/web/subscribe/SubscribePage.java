package dev.tipoff.notifier.web.subscribe;

import dev.tipoff.core.alert.EmailAddress;
import dev.tipoff.delivery.links.Links;
import dev.tipoff.notifier.http.Bodies;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.signup.SignUps;
import dev.tipoff.notifier.web.editor.AlertEditor;
import dev.tipoff.notifier.web.editor.AlertForm;
import dev.tipoff.notifier.web.page.AddressField;
import dev.tipoff.notifier.web.page.ClientAddresses;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageSettings;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Visitors;
import dev.tipoff.notifier.web.page.Visitors.Visitor;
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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a reader tries a search and asks for an alert. Under a signed link, it is for the subscriber that that names. */
@Path("/" + Links.SUBSCRIBE)
@PermitAll
public class SubscribePage {

    private final Pages pages;
    private final Words words;
    private final AlertEditor editor;
    private final Links links;
    private final Visitors visitors;
    private final ClientAddresses clients;
    private final Bodies bodies;
    private final SignUps signUps;
    private final PageSettings settings;

    SubscribePage(
            Pages pages,
            Words words,
            AlertEditor editor,
            Links links,
            Visitors visitors,
            ClientAddresses clients,
            Bodies bodies,
            SignUps signUps,
            PageSettings settings) {
        this.pages = pages;
        this.words = words;
        this.editor = editor;
        this.links = links;
        this.visitors = visitors;
        this.clients = clients;
        this.bodies = bodies;
        this.signUps = signUps;
        this.settings = settings;
    }

    @GET
    public Uni<Response> show(HttpServerRequest request) {
        return open(null, request);
    }

    @GET
    @Path("/{token}")
    public Uni<Response> showSigned(@PathParam("token") String token, HttpServerRequest request) {
        return open(token, request);
    }

    @POST
    public Uni<Response> submit(HttpServerRequest request) {
        return take(null, request);
    }

    @POST
    @Path("/{token}")
    public Uni<Response> submitSigned(@PathParam("token") String token, HttpServerRequest request) {
        return take(token, request);
    }

    private Uni<Response> open(@Nullable String token, HttpServerRequest request) {
        return pages.serve(() -> visitor(token)
                .chain(visitor -> editor.show(
                        page(visitor, "").data("guessZone", true),
                        editor.linked(Form.ofQuery(request), settings.timeZone()),
                        AlertEditor.Errors.NONE,
                        request)));
    }

    private Uni<Response> take(@Nullable String token, HttpServerRequest request) {
        return pages.serve(() -> bodies.form(request)
                .chain(fields -> visitor(token).chain(visitor -> {
                    AlertForm form = editor.submitted(fields, settings.timeZone(), null);
                    if (AlertEditor.wantsFragment(request)) {
                        return editor.fragment(form, request);
                    }
                    String typed = fields.get("email");
                    // Without scripts, Enter does the next thing: it previews until there is an address.
                    if (AlertEditor.previewsOnly(fields) || (fields.get("do").equals("enter") && typed.isBlank())) {
                        return editor.show(page(visitor, typed), form, AlertEditor.Errors.NONE, request);
                    }
                    return editor.check(form).chain(errors -> subscribe(visitor, typed, form, errors, request));
                })));
    }

    private Uni<Response> subscribe(
            Optional<Visitor> visitor,
            String typed,
            AlertForm form,
            AlertEditor.Errors errors,
            HttpServerRequest request) {
        Optional<EmailAddress> known = visitor.flatMap(Visitor::address);
        EmailAddress address = known.or(() -> AddressField.typed(typed)).orElse(null);
        if (address == null || errors.any()) {
            return editor.show(
                    page(visitor, typed),
                    form,
                    errors.withEmail(address == null ? words.say("error_email") : ""),
                    request);
        }
        return signUps.subscribe(
                        clients.of(request), visitor.map(Visitor::id).orElse(null), address, editor.choices(form))
                .chain(accepted -> pages.sent(
                        accepted, "subscribe", known.map(AddressField::masked).orElse(address.value())));
    }

    private Uni<Optional<Visitor>> visitor(@Nullable String token) {
        if (!settings.subscribe()) {
            throw PageError.Kind.OFF.raise();
        }
        return token == null
                ? Uni.createFrom().item(Optional.empty())
                : visitors.admit(links.subscribePass(token)).map(Optional::of);
    }

    private TemplateInstance page(Optional<Visitor> visitor, String email) {
        return pages.page("subscribe")
                .data(
                        "action",
                        visitor.map(each -> links.local(links.toSubscribe(each.pass())))
                                .orElse(links.root() + "/" + Links.SUBSCRIBE))
                .data("email", email)
                .data(
                        "knownAddress",
                        visitor.flatMap(Visitor::address)
                                .map(AddressField::masked)
                                .orElse(""));
    }
}

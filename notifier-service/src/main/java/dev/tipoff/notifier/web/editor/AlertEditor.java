package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.input.OverLimit;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.Suggestions;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.page.AddressField;
import dev.tipoff.notifier.web.page.PageRequest;
import io.quarkus.qute.TemplateData;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks and shows the form of an alert, which the subscribe page and the edit page share. */
@Singleton
public class AlertEditor {

    /**
     * What is wrong with each field, or an empty text.
     *
     * @param whole what keeps the form from being taken, though its fields are right
     */
    @TemplateData
    public record Errors(String query, String days, String quiet, String name, String email, String whole) {
        public static final Errors NONE = ofWhole("");

        public static Errors ofWhole(String error) {
            return new Errors("", "", "", "", "", error);
        }

        public boolean any() {
            return !equals(NONE);
        }

        public Errors withEmail(String error) {
            return new Errors(query, days, quiet, name, error, whole);
        }
    }

    private final Queries queries;
    private final Previews previews;
    private final DefaultLanguage language;
    private final KnownKeywords keywords;

    AlertEditor(Queries queries, Previews previews, DefaultLanguage language, KnownKeywords keywords) {
        this.queries = queries;
        this.previews = previews;
        this.language = language;
        this.keywords = keywords;
    }

    /** Whether htmx asks for the preview alone. */
    public static boolean wantsFragment(HttpServerRequest request) {
        return request.getHeader("HX-Request") != null;
    }

    /** Whether the button that was pressed saves nothing. */
    public static boolean previewsOnly(Form fields) {
        return fields.get("do").equals("preview") || !fields.get("suggestion").isEmpty();
    }

    public AlertForm linked(PageRequest request, ZoneId zone) {
        Form link = Form.ofQuery(request.http());
        return AlertForm.linked(link, SearchForm.linked(link, controls(request), request.publication()), zone);
    }

    public AlertForm formOf(PageRequest request, Alert alert) {
        return AlertForm.of(alert, SearchForm.of(alert, controls(request)));
    }

    /** @param stored the alert that is being edited */
    public AlertForm submitted(PageRequest request, Form fields, ZoneId zone, @Nullable Alert stored) {
        return AlertForm.submitted(
                fields,
                SearchForm.submitted(
                        fields, controls(request), stored == null ? null : stored.search(), request.publication()),
                zone,
                stored);
    }

    public AlertChoices choices(AlertForm form) {
        return form.choices(queries);
    }

    public Uni<Errors> check(Words words, AlertForm form) {
        SearchForm search = form.search();
        Uni<String> query = search.text().isEmpty()
                ? Uni.createFrom().item(words.say("error_query"))
                : queries.accept(search.query(queries), search.access())
                        .replaceWith("")
                        .onFailure(BadInput.class)
                        .recoverWithItem(refusal -> words.say(refusal.wording()));
        return query.map(error -> new Errors(
                error,
                form.lacksDays() ? words.say("error_days") : "",
                form.more().lacksQuietSpan() ? words.say("error_quiet") : "",
                refusal(words, () -> AlertJson.name(form.name(), search.text())),
                "",
                ""));
    }

    public Uni<Response> fragment(PageRequest request, AlertForm form) {
        return previews.of(request, form)
                .chain(preview -> request.respond(
                        preview.limited() ? 429 : 200,
                        request.template("pages/preview.html").data("preview", preview)));
    }

    public Uni<Response> show(PageRequest request, TemplateInstance page, AlertForm form, Errors errors) {
        SearchForm search = form.search();
        Words words = request.words();
        boolean readOtherwise = search.unchanged()
                .flatMap(saved -> Suggestions.readOtherwise(saved, queries.declared()))
                .isPresent();
        return Uni.combine()
                .all()
                .unis(previews.of(request, form), keywords.of(request.publication(), search.controls()))
                .withUni((preview, known) -> request.respond(
                        errors.any() ? 400 : 200,
                        page.data("wide", true)
                                .data("preview", preview)
                                .data("errors", errors)
                                // For a brand's own template that has no controls.
                                .data(
                                        "query",
                                        search.controls().stream()
                                                        .allMatch(control ->
                                                                control.filter().isEmpty())
                                                ? search.words()
                                                : search.text())
                                .data("typed", search.words())
                                .data("controls", search.controls())
                                .data("keywords", known)
                                .data("readOtherwise", readOtherwise)
                                .data("reread", search.reread())
                                .data(
                                        "languages",
                                        FormChoices.languages(language.of(request.publication()), search.language()))
                                .data("name", form.name())
                                .data("frequencies", FormChoices.frequencies(words, form.frequency()))
                                .data("days", FormChoices.days(words, form.days()))
                                .data("weekdays", FormChoices.days(words, Set.of(form.day())))
                                .data("daysOfMonth", FormChoices.daysOfMonth(words, form.dayOfMonth()))
                                .data("more", form.more().controls(words))
                                .data("times", FormChoices.times(form.time()))
                                .data("zones", FormChoices.zones(form.zone().getId()))
                                .data("otherZones", FormChoices.OTHER_ZONES)));
    }

    /** Answers a form that saves at once: with its preview, with what is wrong with it, or with what comes of saving it. */
    public Uni<Response> save(
            PageRequest request,
            TemplateInstance page,
            Form fields,
            AlertForm form,
            Function<AlertChoices, Uni<Response>> save) {
        if (wantsFragment(request.http())) {
            return fragment(request, form);
        }
        if (previewsOnly(fields)) {
            return show(request, page, form, Errors.NONE);
        }
        return check(request.words(), form)
                .chain(errors -> errors.any()
                        ? show(request, page, form, errors)
                        : save.apply(choices(form))
                                .onFailure(OverLimit.class)
                                .recoverWithUni(() -> show(
                                        request,
                                        page,
                                        form,
                                        Errors.ofWhole(request.words().say("error_full")))));
    }

    private List<FieldControl> controls(PageRequest request) {
        return queries.declared().all().stream()
                .flatMap(field -> request.words().label(field).map(label -> FieldControl.empty(field, label)).stream())
                .toList();
    }

    private static String refusal(Words words, Runnable check) {
        try {
            check.run();
            return "";
        } catch (BadInput e) {
            return AddressField.sentence(words.say(e.wording()));
        }
    }
}

package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.match.DefaultLanguage;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.query.Suggestions;
import dev.tipoff.core.schedule.Frequency;
import dev.tipoff.notifier.alerts.AlertChoices;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.notifier.web.page.ClientAddresses;
import dev.tipoff.notifier.web.page.Pages;
import dev.tipoff.notifier.web.page.Words;
import dev.tipoff.text.forms.Language;
import io.quarkus.qute.TemplateData;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks and shows the form of an alert, which the subscribe page and the edit page share. */
@Singleton
public class AlertEditor {

    /** A radio button, a check box or an option. */
    @TemplateData
    public record Choice(String value, String label, String detail, boolean chosen) {}

    /** What is wrong with each field, or an empty text. */
    @TemplateData
    public record Errors(String query, String days, String name, String email) {

        public static final Errors NONE = new Errors("", "", "", "");

        public boolean any() {
            return !equals(NONE);
        }

        public Errors withEmail(String error) {
            return new Errors(query, days, name, error);
        }
    }

    private static final Pattern PLACE =
            Pattern.compile("(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.+|UTC");
    private static final int QUARTER_HOURS = 96;

    private final List<String> zones = ZoneId.getAvailableZoneIds().stream()
            .filter(PLACE.asMatchPredicate())
            .sorted()
            .toList();
    private final Pages pages;
    private final Words words;
    private final Queries queries;
    private final Previews previews;
    private final ClientAddresses clients;
    private final DefaultLanguage language;
    private final KnownKeywords keywords;
    private final List<FieldControl> controls;

    AlertEditor(
            Pages pages,
            Words words,
            Queries queries,
            Previews previews,
            ClientAddresses clients,
            DefaultLanguage language,
            KnownKeywords keywords,
            FieldLabels labels) {
        this.keywords = keywords;
        this.controls = queries.declared().all().stream()
                .flatMap(field -> labels.of(field).map(label -> FieldControl.empty(field, label)).stream())
                .toList();
        this.language = language;
        this.pages = pages;
        this.words = words;
        this.queries = queries;
        this.previews = previews;
        this.clients = clients;
    }

    /** Whether htmx asks for the preview alone. */
    public static boolean wantsFragment(HttpServerRequest request) {
        return request.getHeader("HX-Request") != null;
    }

    /** Whether the button that was pressed saves nothing. */
    public static boolean previewsOnly(Form fields) {
        return fields.get("do").equals("preview") || !fields.get("suggestion").isEmpty();
    }

    public AlertForm linked(Form link, ZoneId zone) {
        return AlertForm.linked(link, SearchForm.linked(link, controls), zone);
    }

    public AlertForm formOf(Alert alert) {
        return AlertForm.of(alert, SearchForm.of(alert, controls));
    }

    /** @param stored the query of the alert that is being edited */
    public AlertForm submitted(Form fields, ZoneId zone, @Nullable QueryText stored) {
        return AlertForm.submitted(fields, SearchForm.submitted(fields, controls, stored), zone);
    }

    public AlertChoices choices(AlertForm form) {
        return form.choices(queries);
    }

    public Uni<Errors> check(AlertForm form) {
        SearchForm search = form.search();
        Uni<String> query = search.text().isEmpty()
                ? Uni.createFrom().item(words.say("error_query"))
                : queries.accept(search.query(queries), search.access())
                        .replaceWith("")
                        .onFailure(BadInput.class)
                        .recoverWithItem(refusal -> String.valueOf(refusal.getMessage()));
        return query.map(error -> new Errors(
                error,
                form.lacksDays() ? words.say("error_days") : "",
                refusal(() -> AlertJson.name(form.name(), search.text())),
                ""));
    }

    public Uni<Response> fragment(AlertForm form, HttpServerRequest request) {
        return previews.of(form, clients.of(request))
                .chain(preview -> pages.respond(
                        preview.limited() ? 429 : 200, pages.template("preview").data("preview", preview)));
    }

    public Uni<Response> show(TemplateInstance page, AlertForm form, Errors errors, HttpServerRequest request) {
        SearchForm search = form.search();
        boolean readOtherwise = search.unchanged()
                .flatMap(saved -> Suggestions.readOtherwise(saved, queries.declared()))
                .isPresent();
        return Uni.combine()
                .all()
                .unis(previews.of(form, clients.of(request)), keywords.of(controls))
                .withUni((preview, known) -> pages.respond(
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
                                .data("languages", languages(search.language()))
                                .data("name", form.name())
                                .data(
                                        "frequencies",
                                        choices(
                                                Frequency.values(),
                                                "frequency",
                                                "frequency_text",
                                                Set.of(form.frequency())))
                                .data("days", choices(DayOfWeek.values(), "day", "day_short", form.days()))
                                .data("weekdays", choices(DayOfWeek.values(), "day", "day_short", Set.of(form.day())))
                                .data("times", times(form.time()))
                                .data("zones", zones(form.zone().getId()))));
    }

    private <E extends Enum<E>> List<Choice> choices(E[] all, String labels, String details, Set<E> chosen) {
        return Stream.of(all)
                .map(each -> new Choice(
                        each.name().toLowerCase(Locale.ROOT),
                        words.of(labels, each),
                        words.of(details, each),
                        chosen.contains(each)))
                .toList();
    }

    /** The install's comes first, and is chosen by naming none. The API takes names that the list leaves out, such as de-AT. */
    private List<Choice> languages(String chosen) {
        Stream<String> others = Stream.of(Language.values())
                .filter(each -> each != language.install())
                .sorted(Comparator.comparing(Language::ownName))
                .map(Language::code);
        return Stream.of(Stream.of(""), others, Stream.of(chosen))
                .flatMap(codes -> codes)
                .distinct()
                .map(code -> new Choice(
                        code,
                        code.isEmpty()
                                ? language.install().ownName()
                                : Language.named(code).map(Language::ownName).orElse(code),
                        "",
                        code.equals(chosen)))
                .toList();
    }

    private static List<Choice> times(LocalTime chosen) {
        return Stream.iterate(LocalTime.MIDNIGHT, time -> time.plusMinutes(15))
                .limit(QUARTER_HOURS)
                .map(time -> new Choice(time.toString(), time.toString(), "", time.equals(chosen)))
                .toList();
    }

    /** The API takes zones that the list leaves out, such as +02:00. */
    private List<Choice> zones(String chosen) {
        return Stream.concat(zones.stream(), Stream.of(chosen))
                .distinct()
                .map(zone -> new Choice(zone, zone.replace('_', ' '), "", zone.equals(chosen)))
                .toList();
    }

    private static String refusal(Runnable check) {
        try {
            check.run();
            return "";
        } catch (BadInput e) {
            return String.valueOf(e.getMessage());
        }
    }
}

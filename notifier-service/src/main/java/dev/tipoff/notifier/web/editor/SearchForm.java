package dev.tipoff.notifier.web.editor;

import static java.util.Objects.requireNonNullElse;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.alert.AlertJson;
import dev.tipoff.core.publication.Publication;
import dev.tipoff.core.query.Query;
import dev.tipoff.core.query.QueryError;
import dev.tipoff.core.query.QueryLimits;
import dev.tipoff.core.query.QueryParser;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.http.Form;
import dev.tipoff.text.OneLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The part of an alert's form that makes its query.
 *
 * @param words what is typed into the search box
 * @param language empty for the install's
 * @param stored the query of the alert that is being edited
 * @param reread the reader wants a stored text to be read as it would be today
 */
public record SearchForm(
        String words,
        List<FieldControl> controls,
        String language,
        @Nullable QueryText stored,
        boolean reread,
        Publication publication) {
    /** @param controls empty, one for each field that has a label */
    static SearchForm linked(Form link, List<FieldControl> controls, Publication publication) {
        return new SearchForm(
                line(link.get("q").isEmpty() ? link.get("query") : link.get("q")),
                controls,
                language(link),
                null,
                false,
                publication);
    }

    /** Filters that a control could have added go back into it. */
    static SearchForm of(Alert alert, List<FieldControl> empty) {
        QueryText stored = alert.search();
        Query whole = alert.parse().query();
        List<Query> required = whole instanceof Query.All all ? all.required() : List.of(whole);
        String words = ' ' + line(stored.text()).strip();
        List<FieldControl> controls = new ArrayList<>(empty);
        for (int at = controls.size() - 1; at >= 0; at--) {
            int start = words.lastIndexOf(' ' + controls.get(at).field().name() + ':');
            String filter = words.substring(start + 1);
            Optional<FieldControl> filled = start >= 0
                            && stored.fields().all().contains(controls.get(at).field())
                            && isAmong(filter, stored, required)
                    ? controls.get(at).giving(filter)
                    : Optional.empty();
            if (filled.isPresent()) {
                controls.set(at, filled.get());
                words = words.substring(0, start);
            }
        }
        return new SearchForm(
                words.isEmpty() ? "" : words.substring(1),
                controls,
                requireNonNullElse(stored.language(), ""),
                stored,
                false,
                stored.publication());
    }

    /** A suggestion that was clicked takes the place of the words. */
    static SearchForm submitted(
            Form form, List<FieldControl> controls, @Nullable QueryText stored, Publication publication) {
        return new SearchForm(
                line(form.get("suggestion").isEmpty() ? form.get("query") : form.get("suggestion")),
                controls.stream().map(control -> control.submitted(form)).toList(),
                language(form),
                stored,
                !form.get("reread").isEmpty(),
                publication);
    }

    /** The words, and then each control's filter. */
    public String text() {
        return (words + filters()).strip();
    }

    /** The words of another text that has the same filters. */
    String wordsOf(String text) {
        return text.endsWith(filters())
                ? text.substring(0, text.length() - filters().length())
                : text;
    }

    /** The stored query, for as long as its text is not edited. */
    Optional<QueryText> unchanged() {
        return Optional.ofNullable(stored)
                .filter(saved -> line(saved.text()).strip().equals(text()));
    }

    /** What is previewed, and what is saved. */
    QueryText query(Queries queries) {
        String named = language.isEmpty() ? null : language;
        return unchanged()
                .filter(saved -> !reread)
                .map(saved -> saved.withLanguage(named))
                .orElseGet(() -> queries.today(text(), named, publication));
    }

    /** The site may have given the alert a list that its reader could not choose. */
    Queries.Access access() {
        return unchanged().isPresent() && !reread ? Queries.Access.ALL_LISTS : Queries.Access.PUBLIC_LISTS;
    }

    private String filters() {
        return controls.stream()
                .map(FieldControl::filter)
                .filter(filter -> !filter.isEmpty())
                .map(filter -> ' ' + filter)
                .collect(Collectors.joining());
    }

    private static boolean isAmong(String filter, QueryText stored, List<Query> required) {
        try {
            return required.contains(new QueryParser(QueryLimits.NONE)
                    .parse(stored.withText(filter))
                    .query());
        } catch (QueryError partOfMore) {
            return false;
        }
    }

    private static String language(Form form) {
        return OneLine.of(form.get("language"), AlertJson.MAX_LANGUAGE_LENGTH);
    }

    /** A text field would drop a line break, and so join two words. */
    private static String line(String text) {
        return OneLine.flatten(text);
    }
}

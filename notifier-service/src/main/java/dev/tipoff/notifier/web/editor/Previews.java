package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.fields.FieldLabels;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.query.Suggestions;
import dev.tipoff.core.query.Warning;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.alerts.QueryTrials;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.Words;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Excerpt;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Tries a reader's search on the stored articles, with the query compiler that the alert will use. */
@Singleton
public class Previews {

    private static final int STORIES = 4;

    private final Queries queries;
    private final ArticleSearch search;
    private final PreviewLimit limit;
    private final Words words;
    private final QueryTrials trials;
    private final FieldLabels labels;
    private final DateTimeFormatter dayFormat;

    Previews(
            Queries queries,
            ArticleSearch search,
            PreviewLimit limit,
            Words words,
            QueryTrials trials,
            FieldLabels labels) {
        this.queries = queries;
        this.search = search;
        this.limit = limit;
        this.words = words;
        this.trials = trials;
        this.labels = labels;
        this.dayFormat = DateTimeFormatter.ofPattern(words.say("day_pattern"), Locale.US);
    }

    /** A form stays of use without its preview, so an outage is only noted. */
    public Uni<Preview> of(AlertForm form, String client) {
        if (form.search().text().isEmpty()) {
            return Uni.createFrom().item(Preview.EMPTY);
        }
        if (!limit.admits(client)) {
            return Uni.createFrom().item(Preview.absent(words.say("preview_too_many"), true));
        }
        QueryText query = form.search().query(queries);
        return trials.onRecent(query, form.search().access(), STORIES)
                .map(trial -> new Preview(
                        null,
                        false,
                        null,
                        trial.query().interpretation(),
                        Stream.concat(
                                        Suggestions.readOtherwise(query, queries.declared()).stream(),
                                        trial.warnings().stream())
                                .map(warning -> note(warning, form.search()))
                                .toList(),
                        MatchVolume.of(trial.found().perDay(), form.frequency(), dayFormat)
                                .orElse(null),
                        stories(trial.found().articles(), form.zone())))
                .onFailure(BadInput.class)
                .recoverWithItem(refusal -> Preview.refused(Preview.Fault.of(query.text(), refusal)))
                .onFailure(Outage.class)
                .recoverWithItem(() -> Preview.absent(words.say("preview_failed"), false));
    }

    public Uni<List<ArticleView>> latest(Alert alert, int size, String client) {
        if (!limit.admits(client)) {
            throw PageError.Kind.TOO_MANY.raise();
        }
        return search.newest(alert.parse(), size)
                .map(articles -> stories(articles, alert.schedule().zone()));
    }

    private Preview.Note note(Warning warning, SearchForm search) {
        return warning.suggestion() == null
                ? new Preview.Note(warning.detail(), "", "")
                : new Preview.Note(
                        warning.detail(),
                        words.say("preview_" + warning.code().replace('-', '_')),
                        search.wordsOf(warning.suggestion()));
    }

    private List<ArticleView> stories(List<Excerpt> articles, ZoneId zone) {
        return articles.stream()
                .map(excerpt -> ArticleView.of(excerpt, zone, List.of(), labels))
                .toList();
    }
}

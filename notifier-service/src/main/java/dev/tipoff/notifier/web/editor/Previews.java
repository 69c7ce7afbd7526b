package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.query.QueryText;
import dev.tipoff.core.query.Suggestions;
import dev.tipoff.core.query.Warning;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.alerts.QueryTrials;
import dev.tipoff.notifier.web.page.ClientAddresses;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.PageRequest;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Excerpt;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** Tries a reader's search on the stored articles, with the query compiler that the alert will use. */
@Singleton
public class Previews {

    private static final int STORIES = 4;

    private final Queries queries;
    private final ArticleSearch search;
    private final PreviewLimit limit;

    private final QueryTrials trials;
    private final ClientAddresses clients;

    Previews(Queries queries, ArticleSearch search, PreviewLimit limit, QueryTrials trials, ClientAddresses clients) {
        this.clients = clients;
        this.queries = queries;
        this.search = search;
        this.limit = limit;

        this.trials = trials;
    }

    /** A form stays of use without its preview, so an outage is only noted. */
    public Uni<Preview> of(PageRequest request, AlertForm form) {
        Words words = request.words();
        if (form.search().text().isEmpty()) {
            return Uni.createFrom().item(Preview.EMPTY);
        }
        if (!limit.admits(clients.of(request.http()))) {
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
                                .map(warning -> note(warning, form.search(), words))
                                .toList(),
                        MatchVolume.of(
                                        trial.found().perDay(),
                                        form.frequency(),
                                        day -> words.date(Words.DateStyle.DAY, day.atStartOfDay()))
                                .orElse(null),
                        stories(trial.found().articles(), form.zone(), words)))
                .onFailure(BadInput.class)
                .recoverWithItem(refusal ->
                        Preview.refused(Preview.Fault.of(query.text(), refusal, words.say(refusal.wording()))))
                .onFailure(Outage.class)
                .recoverWithItem(() -> Preview.absent(words.say("preview_failed"), false));
    }

    public Uni<List<ArticleView>> latest(PageRequest request, Alert alert, int size) {
        if (!limit.admits(clients.of(request.http()))) {
            throw PageError.Kind.TOO_MANY.raise();
        }
        return search.newest(alert.parse(), size)
                .map(articles -> stories(articles, alert.schedule().zone(), request.words()));
    }

    private static Preview.Note note(Warning warning, SearchForm search, Words words) {
        return warning.suggestion() == null
                ? new Preview.Note(words.say(warning.wording()), "", "")
                : new Preview.Note(
                        words.say(warning.wording()),
                        words.say("preview_" + warning.code().replace('-', '_')),
                        search.wordsOf(warning.suggestion()));
    }

    private static List<ArticleView> stories(List<Excerpt> articles, ZoneId zone, Words words) {
        return articles.stream()
                .map(excerpt -> ArticleView.of(excerpt, zone, List.of(), words))
                .toList();
    }
}

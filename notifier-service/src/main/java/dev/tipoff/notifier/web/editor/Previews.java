package dev.tipoff.notifier.web.editor;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.query.Warning;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.notifier.alerts.Queries;
import dev.tipoff.notifier.web.page.PageError;
import dev.tipoff.notifier.web.page.Words;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Excerpt;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Tries a reader's search on the stored articles, with the query compiler that the alert will use. */
@Singleton
public class Previews {

    private static final int STORIES = 4;

    private final Queries queries;
    private final ArticleSearch search;
    private final PreviewLimit limit;
    private final Words words;
    private final Clock clock;
    private final DateTimeFormatter dayFormat;

    Previews(Queries queries, ArticleSearch search, PreviewLimit limit, Words words, Clock clock) {
        this.queries = queries;
        this.search = search;
        this.limit = limit;
        this.words = words;
        this.clock = clock;
        this.dayFormat = DateTimeFormatter.ofPattern(words.say("day_pattern"), Locale.US);
    }

    /** A form stays of use without its preview, so an outage is only noted. */
    public Uni<Preview> of(AlertForm form, String client) {
        if (form.query().isBlank()) {
            return Uni.createFrom().item(Preview.EMPTY);
        }
        if (!limit.admits(client)) {
            return Uni.createFrom().item(Preview.absent(words.say("preview_too_many"), true));
        }
        return Uni.createFrom()
                .item(() -> queries.parse(form.queryText()))
                .chain(parsed -> search.recent(parsed, STORIES, clock.instant())
                        .map(recent -> new Preview(
                                null,
                                false,
                                null,
                                parsed.interpretation(),
                                parsed.warnings().stream().map(Warning::detail).toList(),
                                MatchVolume.of(recent.perDay(), form.frequency(), dayFormat)
                                        .orElse(null),
                                stories(recent.articles(), form.zone()))))
                .onFailure(BadInput.class)
                .recoverWithItem(refusal -> Preview.refused(Preview.Fault.of(form.query(), refusal)))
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

    private static List<ArticleView> stories(List<Excerpt> articles, ZoneId zone) {
        return articles.stream()
                .map(excerpt -> ArticleView.of(excerpt, zone, List.of()))
                .toList();
    }
}

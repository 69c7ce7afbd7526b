package dev.tipoff.notifier.api.alerts;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tipoff.core.i18n.Message;
import dev.tipoff.notifier.alerts.QueryTrials;
import dev.tipoff.notifier.api.WarningView;
import dev.tipoff.search.articles.ArticleSearch;
import dev.tipoff.search.articles.Excerpt;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@RegisterForReflection
@Schema(name = "Preview", description = "With an article it has matches. Without one it has recent and perDay")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record PreviewView(
        String interpretation,
        List<WarningView> warnings,
        @Nullable Boolean matches,
        @Nullable String suggestion,
        @Nullable List<RecentArticle> recent,
        @Nullable List<DayCount> perDay) {
    @RegisterForReflection
    @Schema(name = "RecentArticle")
    public record RecentArticle(
            String id,
            String title,
            @Nullable String url,
            @Nullable String source,
            Instant date,
            String snippet,
            List<MarkedText> spans,

            @Schema(type = SchemaType.OBJECT, implementation = Object.class)
            @JsonInclude(JsonInclude.Include.NON_NULL)
            @Nullable
            ObjectNode fields) {
        static RecentArticle of(Excerpt excerpt) {
            return new RecentArticle(
                    excerpt.articleId(),
                    excerpt.title(),
                    excerpt.url(),
                    excerpt.source(),
                    excerpt.date(),
                    excerpt.snippet().text(),
                    excerpt.snippet().spans().stream()
                            .map(span -> new MarkedText(span.text(), span.matched()))
                            .toList(),
                    excerpt.fields().isEmpty() ? null : excerpt.fields().json());
        }
    }

    @RegisterForReflection
    @Schema(name = "MarkedText")
    public record MarkedText(String text, boolean matched) {}

    @RegisterForReflection
    @Schema(name = "DayCount")
    public record DayCount(LocalDate date, long count) {}

    static PreviewView ofArticle(QueryTrials.OnArticle trial, Function<Message, String> language) {
        return new PreviewView(
                trial.query().interpretation(),
                WarningView.of(trial.query().warnings(), language),
                trial.matches(),
                trial.suggestion(),
                null,
                null);
    }

    static PreviewView ofRecent(QueryTrials.OnRecent trial, Function<Message, String> language) {
        ArticleSearch.Recent recent = trial.found();
        return new PreviewView(
                trial.query().interpretation(),
                WarningView.of(trial.warnings(), language),
                null,
                null,
                recent.articles().stream().map(RecentArticle::of).toList(),
                recent.perDay().stream()
                        .map(day -> new DayCount(day.date(), day.count()))
                        .toList());
    }
}

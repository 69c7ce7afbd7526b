package dev.tipoff.search.articles;

import dev.tipoff.core.match.AnalysedArticle;
import dev.tipoff.core.match.PreparedQuery;
import dev.tipoff.core.story.Story;
import dev.tipoff.core.story.StoryMarks;
import java.util.Locale;
import java.util.Optional;

/** What the index has of an article at one moment, ready to be matched and shown. */
public sealed interface LoadedArticle {
    /** @param card with the lead as its snippet */
    record Published(Excerpt card, AnalysedArticle text, StoryMarks marks, boolean urgent) implements LoadedArticle {
        public Story story() {
            String outlet = Optional.ofNullable(card.source())
                    .or(() -> Optional.ofNullable(card.url())
                            .map(url -> url.replaceFirst("(?is)^https?://(?:www\\.)?([^/?#]*).*", "$1")))
                    .orElse(card.articleId());
            return new Story(
                    card.articleId(),
                    card.date(),
                    outlet.toLowerCase(Locale.ROOT),
                    marks,
                    card.fields(),
                    text.storyText());
        }

        /** Nothing if the query does not match. */
        public Optional<Excerpt> excerpt(PreparedQuery query) {
            return text.matches(query)
                    ? Optional.of(text.snippet(query).map(card::with).orElse(card))
                    : Optional.empty();
        }
    }

    /** Why there is no text. */
    enum Absent implements LoadedArticle {
        RETRACTED,
        EXPIRED,
        UNKNOWN
    }
}

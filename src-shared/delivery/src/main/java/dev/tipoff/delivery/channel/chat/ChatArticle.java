package dev.tipoff.delivery.channel.chat;

import dev.tipoff.core.alert.Alert;
import dev.tipoff.core.input.Text;
import dev.tipoff.delivery.brand.Words;
import dev.tipoff.delivery.channel.chat.ChatMessage.Line;
import dev.tipoff.delivery.channel.chat.ChatMessage.Paragraph;
import dev.tipoff.delivery.channel.chat.ChatMessage.Span;
import dev.tipoff.delivery.channel.chat.ChatMessage.Style;
import dev.tipoff.delivery.render.ArticleView;
import dev.tipoff.search.articles.Excerpt;
import dev.tipoff.text.OneLine;
import dev.tipoff.text.Snippet;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An article as a chat shows it, by itself or in a digest. It has the lines that a mail has. */
public final class ChatArticle {

    private static final int LONGEST_LINE = 200;
    private static final int LONGEST_SNIPPET = 500;

    private final ArticleView view;
    private final int alerts;
    private final Words words;

    /** @param alerts those that it matched */
    public ChatArticle(Excerpt excerpt, ZoneId zone, List<Alert> alerts, Words words) {
        this.view = ArticleView.of(excerpt, zone, alerts, words);
        this.alerts = alerts.size();
        this.words = words;
    }

    ChatMessage alone(Detail detail) {
        List<Line> lines = new ArrayList<>(belowTitle(detail, view.byline()));
        lines.add(subtle(words.say("mail_alert_names", alerts) + " " + view.matched()));
        return new ChatMessage(view.title(), title(detail), List.of(new Paragraph(lines)));
    }

    List<Line> inDigest(Detail detail, int otherOutlets) {
        String byline = Stream.of(
                        view.byline(),
                        otherOutlets == 0 ? "" : words.say("mail_digest_also_in", otherOutlets),
                        alerts == 1 ? "" : words.say("mail_digest_also") + " " + view.alsoMatched())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        return Stream.concat(Stream.of(new Line(title(detail))), belowTitle(detail, byline).stream())
                .toList();
    }

    boolean losesLink(Detail detail) {
        return view.url() != null && detail.link(view.url()) == null;
    }

    private Span title(Detail detail) {
        return new Span(detail.title(view.title()), Style.BOLD, detail.link(view.url()));
    }

    private List<Line> belowTitle(Detail detail, String byline) {
        if (!detail.hasBylines()) {
            return List.of();
        }
        return detail == Detail.SNIPPETS
                ? List.of(subtle(byline), subtle(view.details()), snippet())
                : List.of(subtle(byline));
    }

    private Line snippet() {
        Snippet whole = view.snippet();
        Snippet shown = Text.length(whole.text()) <= LONGEST_SNIPPET
                ? whole
                : Snippet.plain(OneLine.of(whole.text(), LONGEST_SNIPPET));
        return new Line(shown.spans().stream()
                .map(span -> new Span(span.text(), span.matched() ? Style.BOLD : Style.PLAIN))
                .toList());
    }

    private static Line subtle(String text) {
        return new Line(new Span(OneLine.of(text, LONGEST_LINE), Style.SUBTLE));
    }
}

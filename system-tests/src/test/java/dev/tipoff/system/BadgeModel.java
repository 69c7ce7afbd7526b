package dev.tipoff.system;

import dev.tipoff.system.client.ArticleRequest;
import java.util.HashSet;
import java.util.Set;

/** What one reader's badge should say, for one alert on one word within one window. */
final class BadgeModel {

    record Figures(int count, boolean present, int exact) {}

    final Reader reader;
    private final Set<String> matching = new HashSet<>();
    private final Set<String> retracted = new HashSet<>();
    private final Set<String> read = new HashSet<>();
    private final Set<String> notified = new HashSet<>();
    private final Set<String> unread = new HashSet<>();
    private final Set<String> waiting = new HashSet<>();
    private final int mostMails;

    /** @param mostMails the burst limit, or 0 for a reader of digests */
    BadgeModel(Reader reader, int mostMails) {
        this.reader = reader;
        this.mostMails = mostMails;
    }

    void publish(ArticleRequest article) {
        String id = article.id();
        retracted.remove(id);
        matching.remove(id);
        if (article.body().contains(reader.word())) {
            matching.add(id);
            if (!read.contains(id) && !notified.contains(id)) {
                if (notified.size() < mostMails) {
                    notified.add(id);
                    unread.add(id);
                } else {
                    waiting.add(id);
                }
            }
        }
    }

    void retract(String id) {
        retracted.add(id);
        matching.remove(id);
    }

    void read(String id) {
        read.add(id);
        unread.remove(id);
        waiting.remove(id);
    }

    void markAllRead() {
        unread.clear();
        waiting.clear();
    }

    Figures figures() {
        int count = (int) unread.stream().filter(id -> !retracted.contains(id)).count();
        return new Figures(
                count,
                count > 0,
                count + (int) waiting.stream().filter(matching::contains).count());
    }
}

package dev.tipoff.system;

import dev.tipoff.system.client.AlertRequest;
import dev.tipoff.system.client.ArticleRequest;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A subscriber who shares no id or address with any other, and the word that they follow. */
record Reader(String id, String email, String word) {
    private static final AtomicInteger SERIAL = new AtomicInteger();

    static String newWord() {
        return "topic" + SERIAL.incrementAndGet() + "x";
    }

    /** One whose word nobody else follows. */
    static Reader alone() {
        return following(newWord());
    }

    static Reader following(String word) {
        String id = "reader" + SERIAL.incrementAndGet();
        return new Reader(id, id + "@example.org", word);
    }

    static List<Reader> crowd(int size, String word) {
        return Stream.generate(() -> following(word)).limit(size).toList();
    }

    /** A new article with the word in its body. No title is a part of another. */
    static ArticleRequest story(String word) {
        int serial = SERIAL.incrementAndGet();
        return ArticleRequest.of(
                "story" + serial, "Report " + serial + " is out", "There is news of " + word + " today.");
    }

    static List<ArticleRequest> stories(int count, String word) {
        return Stream.generate(() -> story(word)).limit(count).toList();
    }

    ArticleRequest story() {
        return story(word);
    }

    AlertRequest immediate() {
        return immediate(word);
    }

    AlertRequest immediate(String query) {
        return AlertRequest.immediate(email, query).withSubscriberId(id);
    }

    AlertRequest hourly() {
        return hourly(word);
    }

    AlertRequest hourly(String query) {
        return AlertRequest.hourly(email, query).withSubscriberId(id);
    }
}

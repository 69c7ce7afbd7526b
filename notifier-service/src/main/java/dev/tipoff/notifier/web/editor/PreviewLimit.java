package dev.tipoff.notifier.web.editor;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tipoff.notifier.web.page.PageSettings;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Allows each client so many searches a minute. It counts in memory, since a shared count would cost as much as a search. */
@Singleton
class PreviewLimit {

    private static final int MOST_CLIENTS = 100_000;

    private final Cache<String, AtomicInteger> counts = Caffeine.newBuilder()
            .maximumSize(MOST_CLIENTS)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();
    private final int limit;

    PreviewLimit(PageSettings settings) {
        this.limit = settings.previewsPerClient();
    }

    boolean admits(String client) {
        return limit <= 0 || counts.get(client, first -> new AtomicInteger()).incrementAndGet() <= limit;
    }
}

package dev.tipoff.system;

import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Service;
import org.junit.jupiter.api.BeforeAll;

/** An install whose services run already, for a class whose scenarios leave it as they found it. */
abstract class StartedInstall extends ScenarioInstall {
    static final int ATTEMPTS = 4;

    /** Follows a word of the articles that were in {@code news} before the install first started. */
    static final Reader EARLY = Reader.alone();

    Service notifier;

    @BeforeAll
    void start() {
        install.clockAt(morning)
                .set("tipoff.mail.allowed-domains", "example.org")
                .set("tipoff.articles.max-age", "7d")
                .set("tipoff.webhooks.allowed-networks", "127.0.0.1/32")
                .set("tipoff.webhooks.timeout", "2m")
                .set("tipoff.retry.first-delay", "500ms")
                .set("tipoff.retry.max-delay", "1m")
                .set("tipoff.retry.attempts", String.valueOf(ATTEMPTS));
        kafka.createTopic("news", 3);
        kafka.produceAll("news", Reader.stories(9, EARLY.word()), ArticleRequest::id);
        notifier = install.startNotifier().ready();
        api.add(EARLY.immediate());
        install.startPercolator().ready();
    }
}

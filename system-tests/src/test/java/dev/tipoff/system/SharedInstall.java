package dev.tipoff.system;

import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.system.client.ArticleRequest;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.Service;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.ResourceLock;

/**
 * One running install for the classes whose scenarios leave it as they found it. The classes take turns, since they
 * script one relay. It is started by the first, and deleted when all tests have ended.
 */
@ResourceLock("shared install")
abstract class SharedInstall extends ScenarioInstall {
    static final int ATTEMPTS = 4;

    /** Follows a word of the articles that were in {@code news} before the install first started. */
    static final Reader EARLY = Reader.alone();

    private record Running(Inbox inbox, Install install, Service notifier) implements AutoCloseable {
        @Override
        public void close() {
            inbox.close();
            install.close();
        }
    }

    private static ExtensionContext.Store ofAllTests;

    @RegisterExtension
    static final BeforeAllCallback FIND_STORE =
            context -> ofAllTests = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);

    Service notifier;

    @BeforeAll
    @Override
    void openInstall() {
        Running running = ofAllTests.computeIfAbsent(Running.class, type -> start(), Running.class);
        inbox = running.inbox();
        install = running.install();
        notifier = running.notifier();
        kafka = install.kafka();
        api = install.api();
    }

    @AfterAll
    @Override
    void closeInstall() {}

    private Running start() {
        super.openInstall();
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
        Service started = install.startNotifier().ready();
        api.add(EARLY.immediate());
        install.startPercolator().ready();
        return new Running(inbox, install, started);
    }
}

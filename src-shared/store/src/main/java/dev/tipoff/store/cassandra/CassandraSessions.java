package dev.tipoff.store.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.quarkus.runtime.api.session.QuarkusCqlSession;
import com.datastax.oss.quarkus.runtime.internal.quarkus.CassandraClientProducer;
import dev.tipoff.core.flow.Outage;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Opens the extension's session. The driver reads its contact points once, and then goes by the addresses that the nodes
 * give. So when no node has answered for a while, a new session is opened, which resolves the contact points again.
 */
@Singleton
class CassandraSessions {

    /** A session, and the statements that were prepared on it, by their names. */
    record Open(CqlSession session, Map<String, PreparedStatement> prepared) {}

    private static final Logger LOG = Logger.getLogger(CassandraSessions.class);
    private static final long REOPEN_AFTER_NANOS = Duration.ofSeconds(10).toNanos();

    private final Instance<CompletionStage<QuarkusCqlSession>> sessions;
    private final Instance<CassandraClientProducer> producers;
    private final DriverSettings settings;
    private final AtomicBoolean reopening = new AtomicBoolean();
    private volatile @Nullable Open open;
    private volatile long lastTried = System.nanoTime();

    CassandraSessions(
            Instance<CompletionStage<QuarkusCqlSession>> sessions,
            Instance<CassandraClientProducer> producers,
            DriverSettings settings) {
        this.sessions = sessions;
        this.producers = producers;
        this.settings = settings;
    }

    String name() {
        return "Cassandra at " + String.join(",", settings.contactPoints());
    }

    Open current() {
        return requireNonNull(open);
    }

    Uni<Void> connect(String keyspace) {
        if (open != null) {
            return Uni.createFrom().voidItem();
        }
        settings.publish(keyspace);
        return openNew();
    }

    /** A call to the driver, whose failure is an {@link Outage} unless it is about the call itself. */
    <T> Uni<T> await(Supplier<CompletionStage<T>> call) {
        return Uni.createFrom()
                .<T>completionStage(call)
                .invoke(() -> lastTried = System.nanoTime())
                .onFailure(AllNodesFailedException.class)
                .invoke(this::reopenIfDue)
                .onFailure()
                .transform(this::explain);
    }

    /** Beans are destroyed after the observers of the shutdown have finished their work. */
    @PreDestroy
    void close() {
        if (open != null) {
            open.session().close();
        }
    }

    private void reopenIfDue() {
        Open stale = open;
        if (stale == null
                || System.nanoTime() - lastTried < REOPEN_AFTER_NANOS
                || stale.session().getMetadata().getNodes().values().stream()
                        .anyMatch(node -> node.getOpenConnections() > 0)
                || !reopening.compareAndSet(false, true)) {
            return;
        }
        Uni.createFrom()
                .deferred(this::openNew)
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool())
                .invoke(() -> LOG.infof("%s was reached again through its contact points.", name()))
                .call(() -> Uni.createFrom().completionStage(stale.session().forceCloseAsync()))
                .eventually(() -> {
                    lastTried = System.nanoTime();
                    reopening.set(false);
                })
                .subscribe()
                .with(done -> {}, failure -> LOG.debugf("No new session: %s", failure));
    }

    private Uni<Void> openNew() {
        useOwnClassLoader();
        return await(() -> sessions.get().thenApply(opened -> opened))
                .invoke(this::takeOver)
                .onTermination()
                .invoke(this::discardBean)
                .replaceWithVoid();
    }

    /**
     * The extension closes what its producer has made, and may do so before the sends in flight are on record. A new
     * producer has made nothing, which leaves the session to {@link #close}.
     */
    private void takeOver(CqlSession opened) {
        open = new Open(opened, new ConcurrentHashMap<>());
        producers.destroy(producers.get());
    }

    /** The extension would give the same session again, even one that failed to open. */
    private void discardBean() {
        useOwnClassLoader();
        sessions.destroy(sessions.get());
    }

    /** A thread of Netty's has no context class loader, and the worker pool passes that lack on to all that follows. */
    private static void useOwnClassLoader() {
        Thread.currentThread().setContextClassLoader(CassandraSessions.class.getClassLoader());
    }

    private Throwable explain(Throwable failure) {
        Throwable cause = failure instanceof AllNodesFailedException all
                ? all.getAllErrors().values().stream()
                        .flatMap(List::stream)
                        .findFirst()
                        .orElse(failure)
                : failure;
        if (cause instanceof AuthenticationException || cause instanceof UnauthorizedException) {
            return Outage.refusedLogin(name(), String.valueOf(cause.getMessage()));
        }
        if (failure instanceof DriverException && !(failure instanceof QueryValidationException)) {
            return Outage.of(name(), String.valueOf(cause.getMessage()));
        }
        return failure;
    }
}

package dev.tipoff.store.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.quarkus.runtime.api.session.QuarkusCqlSession;
import com.datastax.oss.quarkus.runtime.internal.quarkus.CassandraClientProducer;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.Outage;
import dev.tipoff.core.install.Prefix;
import dev.tipoff.core.install.Resources;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Runs the named statements of {@code cql/statements.cql}, on the extension's session. It must be connected first. */
@Singleton
public class Cassandra {

    /** A statement's name, and the values for its markers. */
    public record Call(String name, List<?> values) {

        public static Call of(String name, Object... values) {
            return new Call(name, List.of(values));
        }
    }

    /** Fixed, since {@link #list} reads one page. */
    private static final int PAGE_ROWS = 5000;

    private static final Pattern NAMED = Pattern.compile("^-- name: (\\S+)\\R([^;]+);", Pattern.MULTILINE);

    private final Instance<CompletionStage<QuarkusCqlSession>> sessions;
    private final Instance<CassandraClientProducer> producers;
    private final DriverSettings settings;
    private final String keyspace;
    private final Map<String, PreparedStatement> prepared = new ConcurrentHashMap<>();
    private volatile @Nullable CqlSession session;

    Cassandra(
            Instance<CompletionStage<QuarkusCqlSession>> sessions,
            Instance<CassandraClientProducer> producers,
            DriverSettings settings,
            Prefix prefix) {
        this.producers = producers;
        this.settings = settings;
        this.sessions = sessions;
        this.keyspace = prefix.before("tipoff").replaceAll("[.-]", "_");
    }

    public Uni<AsyncResultSet> run(Call call) {
        return execute(() -> bind(call));
    }

    public Uni<Void> write(Call call) {
        return run(call).replaceWithVoid();
    }

    /** The calls as one batch, which is atomic where they stay in one partition. */
    public Uni<AsyncResultSet> runTogether(List<Call> calls) {
        return calls.size() == 1
                ? run(calls.get(0))
                : execute(() -> BatchStatement.newInstance(BatchType.UNLOGGED)
                        .addAll(calls.stream().map(this::bind).toList()));
    }

    /** The first page, which is all of the rows where there are fewer than 5,000. */
    public <T> Uni<List<T>> list(Call call, Function<Row, T> reader) {
        return run(call).map(result -> rows(result).map(reader).toList());
    }

    public <T> Uni<Optional<T>> first(Call call, Function<Row, T> reader) {
        return run(call).map(result -> Optional.ofNullable(result.one()).map(reader));
    }

    public static Stream<Row> rows(AsyncResultSet result) {
        return StreamSupport.stream(result.currentPage().spliterator(), false);
    }

    String keyspace() {
        return keyspace;
    }

    Uni<Void> connect() {
        if (session != null) {
            return Uni.createFrom().voidItem();
        }
        settings.publish(keyspace);
        return await(() -> sessions.get().thenApply(opened -> opened))
                .invoke(this::keepOpen)
                .onFailure()
                .invoke(this::discardSession)
                .replaceWithVoid();
    }

    /**
     * The extension keeps a session that failed to open. That failure may come on a thread of Netty's with no context
     * class loader, and the worker pool would pass this lack on to the next try and all that follows it.
     */
    private void discardSession() {
        Thread.currentThread().setContextClassLoader(Cassandra.class.getClassLoader());
        sessions.destroy(sessions.get());
    }

    /**
     * The extension closes what its producer has made, and may do so before the sends in flight are on record. A new
     * producer has made nothing, which leaves the session to {@link #close}.
     */
    private void keepOpen(CqlSession opened) {
        session = opened;
        producers.destroy(producers.get());
    }

    /** Beans are destroyed after the observers of the shutdown have finished their work. */
    @PreDestroy
    void close() {
        if (session != null) {
            session.close();
        }
    }

    Uni<Void> prepare() {
        return Each.run(
                Stream.of("statements", "mail-statements", "lookup-statements")
                        .map(file -> Resources.text(Cassandra.class, "/cql/" + file + ".cql"))
                        .flatMap(statements -> NAMED.matcher(statements).results())
                        .toList(),
                8,
                named -> await(() -> requireNonNull(session).prepareAsync(qualified(named.group(2))))
                        .invoke(statement -> prepared.put(named.group(1), statement))
                        .replaceWithVoid());
    }

    Uni<AsyncResultSet> runText(String cql) {
        return execute(() -> SimpleStatement.newInstance(qualified(cql)));
    }

    private String qualified(String cql) {
        return cql.replace("{keyspace}", '"' + keyspace + '"');
    }

    private BoundStatement bind(Call call) {
        return requireNonNull(prepared.get(call.name()), call.name())
                .bind(call.values().toArray())
                .setPageSize(PAGE_ROWS);
    }

    private Uni<AsyncResultSet> execute(Supplier<Statement<?>> statement) {
        return await(() -> requireNonNull(session).executeAsync(statement.get()));
    }

    private <T> Uni<T> await(Supplier<CompletionStage<T>> call) {
        return Uni.createFrom().<T>completionStage(call).onFailure().transform(this::explain);
    }

    private Throwable explain(Throwable failure) {
        String name = "Cassandra at " + String.join(",", settings.contactPoints());
        Throwable cause = failure instanceof AllNodesFailedException all
                ? all.getAllErrors().values().stream()
                        .flatMap(List::stream)
                        .findFirst()
                        .orElse(failure)
                : failure;
        if (cause instanceof AuthenticationException || cause instanceof UnauthorizedException) {
            return Outage.refusedLogin(name, String.valueOf(cause.getMessage()));
        }
        return failure instanceof DriverException && !(failure instanceof QueryValidationException)
                ? Outage.of(name, String.valueOf(cause.getMessage()))
                : failure;
    }
}

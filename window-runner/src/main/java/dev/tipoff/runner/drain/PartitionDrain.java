package dev.tipoff.runner.drain;

import dev.tipoff.core.flow.AbandonedOnShutdown;
import dev.tipoff.core.flow.Each;
import dev.tipoff.core.flow.InFlightWork;
import dev.tipoff.core.flow.RetryPolicy;
import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.schedule.Window;
import dev.tipoff.delivery.digest.DigestId;
import dev.tipoff.delivery.digest.WindowMatches;
import dev.tipoff.delivery.pipeline.DeliveryPipeline;
import dev.tipoff.delivery.pipeline.SendGuard;
import dev.tipoff.messaging.backlog.Backlog;
import dev.tipoff.messaging.backlog.WindowTopics;
import dev.tipoff.messaging.publish.KafkaPublisher;
import dev.tipoff.search.articles.ArticleIndex;
import dev.tipoff.store.cassandra.CassandraSchema;
import dev.tipoff.store.hold.Hold;
import io.quarkus.runtime.ShutdownEvent;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Reception;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Drains one partition. Its subscribers' matches are interleaved, so a large one is read in several passes, each of
 * which keeps a slice of the subscribers. The offset is committed after the last.
 */
@ApplicationScoped
class PartitionDrain {

    private final PartitionReader reader;
    private final WindowTopics windowTopics;
    private final CassandraSchema tables;
    private final ArticleIndex articles;
    private final DeliveryPipeline pipeline;
    private final KafkaPublisher publisher;
    private final SendGuard guard;
    private final DrainSettings settings;
    private final InFlightWork work = new InFlightWork();

    PartitionDrain(
            PartitionReader reader,
            WindowTopics windowTopics,
            CassandraSchema tables,
            ArticleIndex articles,
            DeliveryPipeline pipeline,
            KafkaPublisher publisher,
            SendGuard guard,
            DrainSettings settings) {
        this.reader = reader;
        this.windowTopics = windowTopics;
        this.tables = tables;
        this.articles = articles;
        this.pipeline = pipeline;
        this.publisher = publisher;
        this.guard = guard;
        this.settings = settings;
    }

    Uni<Void> connect() {
        return RetryPolicy.STANDARD.with(tables::install);
    }

    /** Completes once there is a hold and the sends that had begun have ended. */
    Uni<Hold.State> stopAtHold() {
        return guard.nextHold()
                .invoke(guard::shut)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .invoke(work::finish);
    }

    /** To be called after the offsets were noted: every article that they name is then visible to searches. */
    Uni<Void> prepare() {
        return RetryPolicy.STANDARD.with(articles::refresh);
    }

    Uni<Void> drain(Window window, Backlog.Span span, DrainProgress progress) {
        return RetryPolicy.STANDARD
                .with(() -> windowTopics.offsetBase(span))
                .chain(base -> drain(window, span, base, progress));
    }

    private Uni<Void> drain(Window window, Backlog.Span span, long base, DrainProgress progress) {
        int passes = Math.toIntExact((span.lag() - 1) / settings.recordsPerPass() + 1);
        return Each.run(
                        IntStream.range(0, passes).boxed().toList(),
                        1,
                        pass -> RetryPolicy.STANDARD
                                .with(() -> reader.read(
                                        span,
                                        subscriberId -> Math.floorMod(subscriberId.hashCode(), passes) == pass,
                                        progress))
                                .chain(slice -> Each.run(
                                        slice.entrySet(),
                                        settings.inFlight(),
                                        subscriber -> work.run(() -> deliver(
                                                subscriber.getKey(),
                                                subscriber.getValue(),
                                                window,
                                                span,
                                                base,
                                                progress)))))
                .chain(() -> RetryPolicy.STANDARD.with(() -> windowTopics.commit(span)));
    }

    private Uni<Void> deliver(
            String subscriberId,
            List<PartitionReader.Raw> records,
            Window window,
            Backlog.Span span,
            long base,
            DrainProgress progress) {
        List<WindowMatches.Placed> entries = new ArrayList<>();
        Map<PartitionReader.Raw, BadInput> unreadable = new HashMap<>();
        for (PartitionReader.Raw record : records) {
            try {
                entries.add(new WindowMatches.Placed(base + record.offset(), record.entry(subscriberId)));
            } catch (BadInput e) {
                unreadable.put(record, e);
            }
        }
        Uni<Void> digest = Each.run(
                entries.stream()
                        .collect(Collectors.groupingBy(placed -> placed.entry().destination()))
                        .entrySet(),
                1,
                own -> pipeline.deliver(new WindowMatches(
                                new DigestId(subscriberId, own.getKey(), window), base + span.to(), own.getValue()))
                        .invoke(progress::count)
                        .replaceWithVoid());
        return digest.onFailure(failure -> !work.isStopping() && !(failure instanceof AbandonedOnShutdown))
                .recoverWithUni(
                        failure -> Each.run(records, 16, record -> setAside(subscriberId, record, span, failure))
                                .invoke(unreadable::clear))
                .chain(() -> Each.run(
                        unreadable.entrySet(), 16, bad -> setAside(subscriberId, bad.getKey(), span, bad.getValue())));
    }

    private Uni<Void> setAside(String key, PartitionReader.Raw record, Backlog.Span span, Throwable cause) {
        return RetryPolicy.STANDARD.with(() -> publisher.deadLetter(record.in(span.partition(), key), cause));
    }

    void finish(@Observes(notifyObserver = Reception.IF_EXISTS) ShutdownEvent event) {
        work.finish();
    }
}

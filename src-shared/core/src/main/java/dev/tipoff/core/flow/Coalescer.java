package dev.tipoff.core.flow;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Merges small requests into one. A request that finds a call free goes out at once, and those that arrive meanwhile
 * share the next, so batches grow with the load and cost no waiting when there is none. Of the calls under way, all but one
 * have a full batch.
 *
 * @param <Q> a request
 * @param <A> its answer
 */
public final class Coalescer<Q, A> {

    private record Waiting<Q, A>(Q request, UniEmitter<? super A> answer) {}

    /** Those that were asked within {@link #together} on this thread. */
    private static final ThreadLocal<Set<Coalescer<?, ?>>> ASKED = new ThreadLocal<>();

    private final int largestBatch;
    private final Function<Q, String> group;
    private final Function<List<Q>, Uni<List<A>>> call;
    private final RoundRobinQueue<Waiting<Q, A>> queue = new RoundRobinQueue<>();
    private int freeCalls;
    private boolean partialUnderWay;

    /**
     * @param group only requests of one group share a call
     * @param call answers a batch, in the order of its requests
     */
    public Coalescer(int calls, int largestBatch, Function<Q, String> group, Function<List<Q>, Uni<List<A>>> call) {
        this.freeCalls = calls;
        this.largestBatch = largestBatch;
        this.group = group;
        this.call = call;
    }

    public Uni<A> ask(Q request) {
        return Uni.createFrom().emitter(answer -> {
            enqueue(new Waiting<>(request, answer));
            Set<Coalescer<?, ?>> asked = ASKED.get();
            if (asked == null) {
                startBatches();
            } else {
                asked.add(this);
            }
        });
    }

    /** Holds the requests that some work makes until it has returned, so that the first does not go out alone. */
    static void together(Runnable work) {
        if (ASKED.get() != null) {
            work.run();
            return;
        }
        Set<Coalescer<?, ?>> asked = new HashSet<>();
        ASKED.set(asked);
        try {
            work.run();
        } finally {
            ASKED.remove();
            asked.forEach(Coalescer::startBatches);
        }
    }

    private synchronized void enqueue(Waiting<Q, A> waiting) {
        queue.add(group.apply(waiting.request()), waiting);
    }

    private synchronized List<Waiting<Q, A>> takeBatch() {
        for (String next : queue.groups()) {
            boolean partial = queue.size(next) < largestBatch;
            if (freeCalls > 0 && !(partial && partialUnderWay)) {
                freeCalls--;
                partialUnderWay |= partial;
                return queue.remove(next, largestBatch);
            }
        }
        return List.of();
    }

    private synchronized void endCall(int size) {
        freeCalls++;
        partialUnderWay &= size == largestBatch;
    }

    private void startBatches() {
        for (List<Waiting<Q, A>> batch = takeBatch(); !batch.isEmpty(); batch = takeBatch()) {
            start(batch);
        }
    }

    private void start(List<Waiting<Q, A>> batch) {
        Uni.createFrom()
                .<List<A>>deferred(
                        () -> call.apply(batch.stream().map(Waiting::request).toList()))
                .onTermination()
                .invoke(() -> {
                    endCall(batch.size());
                    startBatches();
                })
                .subscribe()
                .with(
                        answers -> together(() -> {
                            for (int i = 0; i < batch.size(); i++) {
                                batch.get(i).answer().complete(answers.get(i));
                            }
                        }),
                        failure -> batch.forEach(waiting -> waiting.answer().fail(failure)));
    }
}

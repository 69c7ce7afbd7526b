package dev.tipoff.core.flow;

import static java.util.Objects.requireNonNull;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;

/**
 * Merges small requests into one. A request that finds a call free goes out at once, and those that arrive meanwhile
 * share the next, so batches grow with the load and cost no waiting when there is none.
 *
 * @param <Q> a request
 * @param <A> its answer
 */
public final class Coalescer<Q, A> {

    private record Waiting<Q, A>(Q request, UniEmitter<? super A> answer) {}

    private final int largestBatch;
    private final Function<Q, String> group;
    private final Function<List<Q>, Uni<List<A>>> call;
    private final Map<String, Queue<Waiting<Q, A>>> queues = new LinkedHashMap<>();
    private int freeCalls;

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
            startBatch();
        });
    }

    private synchronized void enqueue(Waiting<Q, A> waiting) {
        queues.computeIfAbsent(group.apply(waiting.request()), key -> new ArrayDeque<>())
                .add(waiting);
    }

    private synchronized List<Waiting<Q, A>> takeBatch() {
        if (freeCalls == 0 || queues.isEmpty()) {
            return List.of();
        }
        freeCalls--;
        String oldest = queues.keySet().iterator().next();
        Queue<Waiting<Q, A>> queue = requireNonNull(queues.remove(oldest));
        List<Waiting<Q, A>> batch = new ArrayList<>();
        while (batch.size() < largestBatch && !queue.isEmpty()) {
            batch.add(queue.remove());
        }
        if (!queue.isEmpty()) {
            queues.put(oldest, queue);
        }
        return batch;
    }

    private synchronized void endCall() {
        freeCalls++;
    }

    private void startBatch() {
        List<Waiting<Q, A>> batch = takeBatch();
        if (batch.isEmpty()) {
            return;
        }
        Uni.createFrom()
                .<List<A>>deferred(
                        () -> call.apply(batch.stream().map(Waiting::request).toList()))
                .onTermination()
                .invoke(() -> {
                    endCall();
                    startBatch();
                })
                .subscribe()
                .with(
                        answers -> {
                            for (int i = 0; i < batch.size(); i++) {
                                batch.get(i).answer().complete(answers.get(i));
                            }
                        },
                        failure -> batch.forEach(waiting -> waiting.answer().fail(failure)));
    }
}

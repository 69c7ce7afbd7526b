package dev.tipoff.core.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CoalescerTest {

    private final List<List<String>> batches = new ArrayList<>();
    private final List<CompletableFuture<Void>> answers = new ArrayList<>();
    private final Coalescer<String, String> coalescer =
            new Coalescer<>(1, 2, request -> request.substring(0, 1), batch -> {
                CompletableFuture<Void> answer = new CompletableFuture<>();
                batches.add(batch);
                answers.add(answer);
                return Uni.createFrom()
                        .completionStage(answer)
                        .replaceWith(
                                batch.stream().map(request -> request + "!").toList());
            });

    @Test
    void requestsThatMeetShareACallByGroupAndEachGetsItsOwnAnswer() {
        List<CompletableFuture<String>> results =
                Stream.of("a1", "a2", "b1", "a3", "a4").map(this::ask).toList();
        for (int call = 0; call < answers.size(); call++) {
            answers.get(call).complete(null);
        }

        assertThat(batches).containsExactly(List.of("a1"), List.of("a2", "a3"), List.of("b1"), List.of("a4"));
        assertThat(results).map(CompletableFuture::join).containsExactly("a1!", "a2!", "b1!", "a3!", "a4!");
    }

    @Test
    void requestsThatAreMadeTogetherShareTheFirstCall() {
        List<CompletableFuture<String>> results = new ArrayList<>();

        Coalescer.together(
                () -> results.addAll(Stream.of("a1", "a2").map(this::ask).toList()));
        answers.get(0).complete(null);

        assertThat(batches).containsExactly(List.of("a1", "a2"));
        assertThat(results).map(CompletableFuture::join).containsExactly("a1!", "a2!");
    }

    @Test
    void aFailedCallFailsItsOwnRequestsAlone() {
        CompletableFuture<String> first = ask("a1");
        CompletableFuture<String> second = ask("a2");
        answers.get(0).completeExceptionally(new IllegalStateException());
        answers.get(1).complete(null);

        assertThat(first).isCompletedExceptionally();
        assertThat(second).isCompletedWithValue("a2!");
    }

    private CompletableFuture<String> ask(String request) {
        return coalescer.ask(request).subscribeAsCompletionStage();
    }
}

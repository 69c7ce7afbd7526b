package dev.tipoff.cli.supervise;

import dev.tipoff.cli.Failure;
import dev.tipoff.servers.process.ProcessLog;
import dev.tipoff.servers.process.RunningProcess;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Starts and stops a stack's processes side by side, and notes each in the stack's folder. */
public record Supervisor(StackFolder folder, Consumer<String> progress) {

    /** Restarts the parts whose setup has changed, starts those that do not run, and waits until all are ready. */
    public void bringUp(List<StackProcess> parts) {
        stop(parts.stream().filter(this::isOutdated).map(StackProcess::name).toList());
        List<StackProcess> missing = missing(parts);
        if (!missing.isEmpty()) {
            progress.accept("Starting "
                    + String.join(", ", missing.stream().map(StackProcess::name).toList()));
        }
        long began = System.nanoTime();
        // Every start is seen through, even when one fails, so that no process goes unrecorded.
        join(CompletableFuture.allOf(inThreads(missing, this::start)));
        untilFirstFailure(inThreads(parts, part -> {
            attach(part).awaitReady();
            if (missing.contains(part)) {
                progress.accept(
                        "  " + part.name() + " is ready (" + (System.nanoTime() - began) / 1_000_000_000 + " s)");
            }
        }));
    }

    List<StackProcess> missing(List<StackProcess> parts) {
        return parts.stream()
                .filter(part -> folder.running(part.name()).isEmpty())
                .toList();
    }

    /** The names of the parts that run, and cannot take work yet. */
    List<String> starting(List<StackProcess> parts) {
        return parts.stream()
                .filter(part -> folder.running(part.name()).isPresent()
                        && !part.readiness().reached(attach(part).log()))
                .map(StackProcess::name)
                .toList();
    }

    /** Tipoff's programs go first, so that they can finish their work while the servers still answer. */
    public void stop(List<String> names) {
        List<String> running =
                names.stream().filter(name -> folder.running(name).isPresent()).toList();
        if (!running.isEmpty()) {
            progress.accept("Stopping " + String.join(", ", running));
        }
        for (List<String> group : List.of(StackProcesses.PROGRAMS, StackProcesses.SERVERS)) {
            join(CompletableFuture.allOf(inThreads(
                    running.stream().filter(group::contains).toList(),
                    name -> folder.running(name).ifPresent(it -> it.id().stop()))));
        }
    }

    private boolean isOutdated(StackProcess part) {
        return folder.running(part.name())
                .filter(started -> !started.setup().equals(part.setup()))
                .isPresent();
    }

    private void start(StackProcess part) {
        RunningProcess process = part.starter().get();
        folder.remember(
                part.name(), new StartedProcess(process.id(), process.log().start(), part.ports(), part.setup()));
    }

    private RunningProcess attach(StackProcess part) {
        StartedProcess started = folder.lastStart(part.name())
                .orElseThrow(() -> new Failure("The files in " + folder.dir() + " were deleted meanwhile."));
        ProcessLog log = new ProcessLog(folder.log(part.name()), started.logStart());
        return new RunningProcess(part.name(), started.id(), log, part.readiness());
    }

    private static <T> CompletableFuture<?>[] inThreads(List<T> items, Consumer<T> action) {
        return items.stream()
                .map(item -> CompletableFuture.runAsync(() -> action.accept(item), task -> {
                    Thread thread = new Thread(task);
                    thread.setDaemon(true);
                    thread.start();
                }))
                .toArray(CompletableFuture<?>[]::new);
    }

    /** The services wait for the servers without end, so the death of one must end the wait for the rest. */
    private static void untilFirstFailure(CompletableFuture<?>[] tasks) {
        CompletableFuture<Void> all = CompletableFuture.allOf(tasks);
        for (CompletableFuture<?> task : tasks) {
            var unused = task.whenComplete((result, failure) -> {
                if (failure != null) {
                    all.completeExceptionally(failure);
                }
            });
        }
        join(all);
    }

    private static void join(CompletableFuture<Void> work) {
        try {
            work.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}

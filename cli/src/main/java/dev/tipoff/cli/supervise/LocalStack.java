package dev.tipoff.cli.supervise;

import dev.tipoff.cli.Failure;
import dev.tipoff.servers.local.Program;
import dev.tipoff.servers.process.Jvm;
import dev.tipoff.servers.process.LaunchFailure;
import dev.tipoff.servers.process.ProcessId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code up}, {@code down} and {@code reset} do to the stack in one folder. */
public final class LocalStack {
    private final StackFolder folder;
    private final Consumer<String> progress;
    private final Supervisor supervisor;

    public LocalStack(Path dataDir, Consumer<String> progress) {
        this.folder = new StackFolder(dataDir);
        this.progress = progress;
        this.supervisor = new Supervisor(folder, progress);
    }

    public StackStatus up(@Nullable Ports ports, ProgramOptions asked) {
        return up(ports, asked::over);
    }

    /** The function is given the choices that the stack runs with, and gives those that it is to run with. */
    public StackStatus up(@Nullable Ports ports, UnaryOperator<ProgramOptions> choose) {
        Jvm.requireSuitableForServers();
        folder.requireUsable();
        folder.locked(progress, () -> {
            StackState known = folder.state().orElseGet(StackState::fresh);
            ProgramOptions running = folder.status(known).processes().isEmpty() ? ProgramOptions.NONE : known.choices();
            StackState wanted =
                    known.with(ports == null ? known.ports() : ports).with(choose.apply(running));
            List<StackProcess> parts = new StackProcesses(folder, wanted).all();
            MachineCapacity.requirePorts(wanted.ports(), parts, portsInUse());
            MachineCapacity.measure().requireMemory(supervisor.missing(parts));
            folder.save(wanted);
            try {
                supervisor.bringUp(parts);
            } catch (LaunchFailure e) {
                // A plain `up` then returns to the options that last worked.
                folder.save(wanted.with(running));
                throw new Failure(
                        e.getMessage() + "\nThe rest is still running. Mend the cause and run `tipoff up` again,"
                                + " or stop everything with `tipoff down`.",
                        e);
            }
        });
        return folder.status(folder.existingState());
    }

    /** The names of the processes that run, and are not ready. */
    public List<String> starting() {
        return supervisor.starting(new StackProcesses(folder, folder.existingState()).all());
    }

    public void down() {
        folder.locked(progress, this::stopAll);
    }

    public void reset() {
        folder.locked(progress, () -> {
            stopAll();
            try {
                new StackProcesses(folder, folder.existingState())
                        .elasticsearch()
                        .erase();
                folder.delete();
            } catch (IOException e) {
                throw StackFolder.cannot("delete", folder.dir(), e);
            }
        });
    }

    private void stopAll() {
        StackState state = folder.existingState();
        supervisor.stop(StackProcesses.NAMES);
        // Drains outlive a runner that was killed.
        new StackProcesses(folder, state)
                .program(Program.WINDOW_RUNNER)
                .instances()
                .forEach(ProcessId::stop);
        folder.save(state.with(ProgramOptions.NONE));
    }

    private Set<Integer> portsInUse() {
        return StackProcesses.NAMES.stream()
                .flatMap(name -> folder.running(name).stream())
                .flatMap(started -> started.ports().stream())
                .collect(Collectors.toSet());
    }
}

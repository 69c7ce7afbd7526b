package dev.tipoff.cli.supervise;

import dev.tipoff.servers.process.Readiness;
import dev.tipoff.servers.process.RunningProcess;
import java.util.List;
import java.util.function.Supplier;

/**
 * One process that a stack should have.
 *
 * @param megabytes about how much memory it takes under light use
 * @param setup all that it is started with. A process that runs with another setup is restarted
 */
public record StackProcess(
        String name,
        List<Integer> ports,
        int megabytes,
        String setup,
        Readiness readiness,
        Supplier<RunningProcess> starter) {}

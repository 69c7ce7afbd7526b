package dev.tipoff.cli.supervise;

import dev.tipoff.servers.process.ProcessId;
import java.util.List;

/**
 * A process that {@code up} started.
 *
 * @param logStart the offset in its log at which this run began
 * @param setup its {@link StackProcess#setup()} at that time
 */
public record StartedProcess(ProcessId id, long logStart, List<Integer> ports, String setup) {}

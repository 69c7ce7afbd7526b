package dev.tipoff.cli.supervise;

import com.sun.management.OperatingSystemMXBean;
import dev.tipoff.cli.Failure;
import dev.tipoff.servers.process.Loopback;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Whether this machine has room for a stack.
 *
 * @param freeMegabytes the memory that new processes can have
 */
public record MachineCapacity(long freeMegabytes) {
    private static final int LOWEST_PORT_FOR_ANYONE = 1024;

    static MachineCapacity measure() {
        // The total is the container's limit, where there is one.
        long total =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() >> 20;
        try (Stream<String> lines = Files.lines(Path.of("/proc/meminfo"))) {
            return new MachineCapacity(lines.filter(line -> line.startsWith("MemAvailable:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
                    .reduce(total, Math::min));
        } catch (IOException notLinux) {
            return new MachineCapacity(total);
        }
    }

    public void requireMemory(List<StackProcess> toStart) {
        int needed = toStart.stream().mapToInt(StackProcess::megabytes).sum();
        if (needed > freeMegabytes) {
            throw new Failure(String.format(
                    Locale.ROOT,
                    "Too little memory: starting the stack takes about %,d MB, and %,d MB are free."
                            + " Close other programs, or give this container or virtual machine more.",
                    needed,
                    freeMegabytes));
        }
    }

    /** Every part's ports must be free, or held by a process of this stack. */
    static void requirePorts(Ports ports, List<StackProcess> parts, Set<Integer> ours) {
        Map<Integer, String> needs = new TreeMap<>();
        parts.forEach(part -> part.ports().forEach(port -> needs.put(port, part.name())));
        needs.forEach((port, name) -> {
            if (!ours.contains(port) && !Loopback.isFree(port)) {
                throw new Failure("Port " + port + ", which " + name + " needs, is taken"
                        + (port < LOWEST_PORT_FOR_ANYONE ? " or is for root only" : "")
                        + ". A stack uses ports " + ports.http() + " to " + (ports.http() + Ports.COUNT - 1)
                        + ". Stop what listens there, or choose others with --port "
                        + ports.nextFree().orElse(Ports.DEFAULT) + ".");
            }
        });
    }
}

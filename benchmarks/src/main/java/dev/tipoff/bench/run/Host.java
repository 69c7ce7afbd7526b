package dev.tipoff.bench.run;

import static dev.tipoff.system.client.Texts.text;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;

/** The machine that a run's figures hold for. */
public final class Host {
    private static final Path PROCESSORS = Path.of("/proc/cpuinfo");

    private Host() {}

    static String describe() throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        String model = !Files.isReadable(PROCESSORS)
                ? system.getArch()
                : Files.readAllLines(PROCESSORS).stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(system.getArch());
        return text(
                "%d cores (%s), %d GB, %s, JDK %s, load %.1f at the start",
                system.getAvailableProcessors(),
                model,
                Math.round(system.getTotalMemorySize() / (double) (1 << 30)),
                system.getName(),
                System.getProperty("java.version"),
                system.getSystemLoadAverage());
    }

    /** The CPU time that all processes have used since the machine started, or none where there is no {@code /proc} to ask. */
    public static Duration busyTime() {
        try {
            String[] ticks = Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +", -1);
            // User, nice, system, and the two kinds of interrupts, in hundredths of a second.
            return Duration.ofMillis(10
                    * IntStream.of(1, 2, 3, 6, 7)
                            .mapToLong(column -> Long.parseLong(ticks[column]))
                            .sum());
        } catch (IOException unknown) {
            return Duration.ZERO;
        }
    }
}

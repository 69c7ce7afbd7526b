package dev.tipoff.bench.run;

import static dev.tipoff.system.client.Texts.text;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** The machine that a run's figures hold for. */
final class Host {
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
}

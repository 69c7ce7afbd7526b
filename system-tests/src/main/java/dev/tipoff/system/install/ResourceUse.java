package dev.tipoff.system.install;

import dev.tipoff.system.client.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a process has used. The system forgets both figures when the process ends, so they are as of the last look.
 *
 * @param peakKilobytes its largest resident size, or 0 where there is no {@code /proc} to ask
 */
public record ResourceUse(Duration cpu, long peakKilobytes) {
    public static final ResourceUse NONE = new ResourceUse(Duration.ZERO, 0);

    public static ResourceUse of(Service service) {
        return NONE.updated(service.process().pid());
    }

    public static String peakMegabytes(Service service) {
        long peak = of(service).peakKilobytes();
        return peak == 0 ? "unknown" : Texts.text("%.0f", peak / 1024.0);
    }

    /** Just now, and 0 where that is not known. */
    public static long residentMegabytes(long pid) {
        return kilobytes(pid, "VmRSS") / 1024;
    }

    public ResourceUse updated(long pid) {
        return new ResourceUse(
                ProcessHandle.of(pid)
                        .flatMap(process -> process.info().totalCpuDuration())
                        .orElse(cpu),
                Math.max(peakKilobytes, kilobytes(pid, "VmHWM")));
    }

    private static long kilobytes(long pid, String field) {
        try {
            Matcher size = Pattern.compile(field + ":\\s*(\\d+) kB")
                    .matcher(Files.readString(Path.of("/proc/" + pid + "/status")));
            return size.find() ? Long.parseLong(size.group(1)) : 0;
        } catch (IOException gone) {
            return 0;
        }
    }
}

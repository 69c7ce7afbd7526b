package dev.tipoff.system.faults;

import dev.tipoff.servers.process.Polling;
import dev.tipoff.system.faults.check.Incident;
import dev.tipoff.system.faults.check.SendingProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Looks at an install's processes while a trial runs: whether any ends by itself, and how much memory the programs take. */
final class ProcessMonitor {
    /** A heap of 256 MB, and what a JVM needs beside it. A program that runs out of heap ends. */
    static final long MOST_MEGABYTES = 640;

    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);
    private static final Duration STALL_LIMIT = Duration.ofSeconds(2);
    private static final int MOST_RESTARTS = 5;

    private final FaultInstall faultInstall;
    private final RunLog log;
    private final Map<String, Long> peaks = new ConcurrentHashMap<>();
    private int restarts;

    ProcessMonitor(FaultInstall faultInstall, RunLog log) {
        this.faultInstall = faultInstall;
        this.log = log;
    }

    /** Takes half a second. */
    void look() {
        Instant before = Instant.now();
        Polling.pause(BETWEEN_LOOKS);
        Instant after = Instant.now();
        if (before.plus(BETWEEN_LOOKS).plus(STALL_LIMIT).isBefore(after)) {
            RunLog.say(
                    "the machine stood still for %d ms",
                    Duration.between(before, after).toMillis());
            log.add(new Incident("the machine stood still", SendingProcess.ALL, before, after, true));
        }
        for (SupervisedProcess member : faultInstall.everyone()) {
            if (member.hasEndedByItself()) {
                revive(member);
            }
        }
        memory().forEach((name, megabytes) -> {
            if (megabytes > MOST_MEGABYTES && peaks.getOrDefault(name, 0L) <= MOST_MEGABYTES) {
                log.problem(name + " has " + megabytes + " MB resident, and the bound is " + MOST_MEGABYTES);
            }
            peaks.merge(name, megabytes, Math::max);
        });
    }

    /** Each program's resident megabytes now. */
    Map<String, Long> memory() {
        return faultInstall.programs().stream()
                .collect(Collectors.toMap(SupervisedProcess::name, SupervisedProcess::residentMegabytes));
    }

    Map<String, Long> peaks() {
        return Map.copyOf(peaks);
    }

    /** The trial has failed, and goes on so as to show whether mail was lost as well. */
    private void revive(SupervisedProcess member) {
        log.problem(member.name() + " ended by itself: see "
                + member.process().log().file());
        if (++restarts > MOST_RESTARTS) {
            throw new IllegalStateException("Processes keep ending by themselves.");
        }
        member.start();
    }
}

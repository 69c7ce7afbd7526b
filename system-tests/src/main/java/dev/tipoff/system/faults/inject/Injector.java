package dev.tipoff.system.faults.inject;

import dev.tipoff.servers.process.Polling;
import dev.tipoff.servers.process.ProcessId;
import dev.tipoff.system.faults.CallRetries;
import dev.tipoff.system.faults.FaultInstall;
import dev.tipoff.system.faults.RunLog;
import dev.tipoff.system.faults.SupervisedProcess;
import dev.tipoff.system.faults.check.Incident;
import dev.tipoff.system.faults.check.SendingProcess;
import dev.tipoff.system.install.TcpProxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntSupplier;

/** Carries out faults. Each is undone when its method returns, and fails if it found nothing to strike. */
public final class Injector {
    /** Longer than a claim's lease with its allowance for clocks, a consumer's session, and a request to Cassandra. */
    static final Duration FREEZE = FaultInstall.SEND_TIMEOUT
            .multipliedBy(3)
            .dividedBy(2)
            .plus(ClockSkew.LIMIT)
            .plusSeconds(2);

    /** Of the faults of connections and the relay, from their first victim on. */
    private static final Duration SPELL = Duration.ofSeconds(3);

    /** Other faults may hold the mail up meanwhile. */
    static final Duration WAIT_FOR_TARGET = Duration.ofMinutes(5);

    /** Long enough for several changes, and for a window to end. */
    private static final Duration SKEWED = Duration.ofSeconds(45);

    private record Drains(SendingProcess sender, List<ProcessId> processes, Instant struck) {}

    private final FaultInstall faultInstall;
    private final FaultyRelay relay;
    private final ServerFaults servers;
    private final RunLog log;

    public Injector(FaultInstall faultInstall, RunLog log) {
        this.faultInstall = faultInstall;
        this.relay = faultInstall.relay();
        this.servers = new ServerFaults(faultInstall, log);
        this.log = log;
    }

    public void inflict(String name, Fault fault, Random random) {
        Target target = fault.target();
        switch (fault.mode()) {
            case KILL, FREEZE -> {
                boolean kill = fault.mode() == Fault.Mode.KILL;
                if (target == Target.DRAIN) {
                    strikeDrains(name, kill);
                } else if (target.isProgram()) {
                    strikeProgram(name, target, random.nextInt(2), kill);
                } else if (kill) {
                    servers.kill(name, target, random, Duration.ZERO);
                } else {
                    servers.freeze(name, target, random);
                }
            }
            case ISOLATE -> servers.isolate(name, target, random);
            case RESTART -> servers.restartInTurn(name, target);
            case FAST_CLOCK -> skewClock(name, target, random.nextInt(2), ClockSkew.LIMIT);
            case SLOW_CLOCK -> skewClock(name, target, random.nextInt(2), ClockSkew.LIMIT.negated());
            case CUT -> cut(name, target, random);
            case STOP -> stopRelay(name, SPELL, () -> {});
            case DELETE -> {
                Deletions deletions = new Deletions(faultInstall);
                RunLog.say(
                        "%s: %s",
                        name,
                        CallRetries.of(
                                name,
                                WAIT_FOR_TARGET,
                                target == Target.WINDOW ? deletions::openWindow : deletions::alertIndex));
                if (target == Target.WINDOW) {
                    deletions.awaitRestore(WAIT_FOR_TARGET);
                }
            }
            case HANG, DEFER, REFUSE, DROP, REFUSE_ALL, REFUSE_SOME -> {
                Misbehaving receiver = target == Target.RELAY ? relay : faultInstall.webhook();
                spell(
                        name,
                        receiver::mistreated,
                        () -> receiver.misbehave(fault.mode()),
                        () -> receiver.misbehave(null));
            }
        }
    }

    void stopRelay(String name, Duration length, Runnable meanwhile) {
        Instant from = Instant.now();
        RunLog.say("%s", name);
        relay.stop();
        log.add(new Incident(name, SendingProcess.OF_MAIL, from, Instant.now(), false));
        try {
            Polling.pause(length);
            meanwhile.run();
        } finally {
            relay.resume();
        }
    }

    private void strikeProgram(String name, Target target, int instance, boolean kill) {
        SupervisedProcess program = faultInstall.members(target).get(instance);
        if (target == Target.NOTIFIER) {
            SendingProcess sender = SendingProcess.NOTIFIERS.get(instance);
            Instant from = relay.atNextMail(
                            List.of(sender), WAIT_FOR_TARGET, any -> Optional.of(begin(name, program, kill)))
                    .orElseThrow(() -> missed(name));
            holdOn(name, List.of(sender, SendingProcess.WEBHOOK_CALLER), from, kill);
        } else {
            if (target == Target.SCHEDULER) {
                // Its drains outlive it, and can be told from others only while they are its children.
                program.freeze();
                faultInstall.drains(SendingProcess.DRAINS.get(instance));
            }
            begin(name, program, kill);
            Polling.pause(kill ? Duration.ZERO : FREEZE);
        }
        end(program, kill);
    }

    /** The program is restarted in order, before and after. So the skew excuses nothing. */
    private void skewClock(String name, Target target, int instance, Duration skew) {
        SupervisedProcess program = faultInstall.members(target).get(instance);
        RunLog.say("%s: %s", name, program.name());
        restartWith(target, instance, ClockSkew.environment(skew), skew);
        Polling.pause(SKEWED);
        restartWith(target, instance, Map.of(), Duration.ZERO);
        RunLog.say("%s has the right time again", program.name());
    }

    private void restartWith(Target target, int instance, Map<String, String> environment, Duration skew) {
        faultInstall.install().environment(environment);
        faultInstall.members(target).get(instance).restart();
        faultInstall.install().environment(Map.of());
        if (target != Target.PERCOLATOR) {
            relay.noteSkew(
                    (target == Target.NOTIFIER ? SendingProcess.NOTIFIERS : SendingProcess.DRAINS).get(instance), skew);
        }
    }

    /** No killed drain is started again here: that is the schedulers' job. */
    private void strikeDrains(String name, boolean kill) {
        Drains drains = relay.atNextMail(SendingProcess.DRAINS, WAIT_FOR_TARGET, sender -> {
                    Drains found = new Drains(sender, faultInstall.drains(sender), Instant.now());
                    found.processes().forEach(kill ? ProcessId::kill : ProcessId::freeze);
                    return Optional.of(found).filter(any -> !found.processes().isEmpty());
                })
                .orElseThrow(() -> missed(name));
        RunLog.say("%s: %d of %s", name, drains.processes().size(), drains.sender());
        holdOn(name, List.of(drains.sender()), drains.struck(), kill);
        drains.processes().forEach(ProcessId::thaw);
    }

    private void holdOn(String name, List<SendingProcess> sender, Instant from, boolean kill) {
        Polling.pause(kill ? Duration.ZERO : FREEZE);
        log.add(new Incident(name, sender, from, Instant.now(), !kill));
    }

    private void cut(String name, Target target, Random random) {
        List<TcpProxy> proxies = target == Target.RELAY
                ? relay.proxies()
                : faultInstall.servers().clientProxies(target.server());
        Instant from = Instant.now();
        spell(
                name,
                () -> proxies.stream().mapToInt(TcpProxy::cuts).sum(),
                () -> proxies.forEach(proxy -> proxy.startCutting(random)),
                () -> proxies.forEach(TcpProxy::stopCutting));
        if (target == Target.RELAY) {
            log.add(new Incident(name, SendingProcess.OF_MAIL, from, Instant.now(), false));
        }
        servers.noteIfLedger(name, target, from);
    }

    private static void spell(String name, IntSupplier affectedProcesses, Runnable begin, Runnable end) {
        int before = affectedProcesses.getAsInt();
        RunLog.say("%s", name);
        begin.run();
        try {
            if (!Polling.until(() -> affectedProcesses.getAsInt() > before, WAIT_FOR_TARGET)) {
                throw missed(name);
            }
            Polling.pause(SPELL);
        } finally {
            end.run();
        }
        RunLog.say("%s struck %d times", name, affectedProcesses.getAsInt() - before);
    }

    private static Instant begin(String name, SupervisedProcess member, boolean kill) {
        Instant now = Instant.now();
        if (kill) {
            member.kill();
        } else {
            member.freeze();
        }
        RunLog.say("%s: %s, pid %d", name, member.name(), member.process().pid());
        return now;
    }

    private static void end(SupervisedProcess member, boolean killed) {
        if (killed) {
            member.start();
            member.awaitReady();
        } else {
            member.thaw();
        }
        RunLog.say("%s is back", member.name());
    }

    private static IllegalStateException missed(String name) {
        return new IllegalStateException(
                name + " found nothing to strike for " + WAIT_FOR_TARGET.toMinutes() + " minutes");
    }
}

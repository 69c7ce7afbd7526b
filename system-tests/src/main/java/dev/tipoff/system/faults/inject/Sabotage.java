package dev.tipoff.system.faults.inject;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.tipoff.servers.process.Polling;
import dev.tipoff.system.faults.CallRetries;
import dev.tipoff.system.faults.FaultInstall;
import dev.tipoff.system.faults.Load;
import dev.tipoff.system.faults.SupervisedProcess;
import dev.tipoff.system.faults.check.Findings;
import dev.tipoff.system.install.Kafka;
import dev.tipoff.system.install.Stores;
import dev.tipoff.system.install.Subscription;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.TopicPartition;

/** A way to break a promise from outside, which shows that the checker can fail. The programs have no switch for it. */
public enum Sabotage {
    /** The ledger is emptied twice a second, so no claim stops an article that comes again. */
    NO_CLAIM {
        @Override
        public void commit(FaultInstall faultInstall, Injector injector, Load load, BooleanSupplier faultsAreOver) {
            String truncate = "TRUNCATE " + faultInstall.install().prefix() + "tipoff.ledger";
            CallRetries.of("emptying the ledger", Duration.ofMinutes(30), () -> {
                try (CqlSession session = Stores.cassandra(faultInstall.address(Target.CASSANDRA))) {
                    int goal = load.sentAgain() + 8;
                    while (!faultsAreOver.getAsBoolean() || load.sentAgain() < goal) {
                        session.execute(truncate);
                        Polling.pause(Duration.ofMillis(500));
                    }
                    return true;
                }
            });
        }

        @Override
        public boolean shows(Findings findings) {
            return findings.violations().stream()
                    .anyMatch(violation -> violation.kind() == Findings.Kind.UNEXPLAINED_REPEAT);
        }
    },

    /** The notifiers are killed with matches in hand, and those count as acknowledged, as if that were done on receipt. */
    EARLY_ACK {
        @Override
        public void commit(FaultInstall faultInstall, Injector injector, Load load, BooleanSupplier faultsAreOver) {
            Kafka kafka = faultInstall.install().kafka();
            List<SupervisedProcess> notifiers = faultInstall.members(Target.NOTIFIER);
            injector.stopRelay("early-ack stops the relay", Duration.ZERO, () -> {
                long before = kafka.size(Subscription.IMMEDIATE.topic());
                if (!Polling.until(
                        () -> kafka.size(Subscription.IMMEDIATE.topic()) >= before + 50, Duration.ofMinutes(5))) {
                    throw new IllegalStateException("early-ack saw no matches to acknowledge");
                }
                Map<TopicPartition, Long> taken = kafka.endOffsets(Subscription.IMMEDIATE.topic());
                notifiers.forEach(SupervisedProcess::kill);
                // Kafka takes a commit from outside only once it has missed the group's members.
                kafka.commit(Subscription.IMMEDIATE, taken);
                notifiers.forEach(SupervisedProcess::start);
            });
            notifiers.forEach(SupervisedProcess::awaitReady);
        }

        @Override
        public boolean shows(Findings findings) {
            return !findings.lost().isEmpty();
        }
    };

    /** Returns when the harm is done. */
    public abstract void commit(FaultInstall faultInstall, Injector injector, Load load, BooleanSupplier faultsAreOver);

    /** Whether the checker found the kind of harm that this does. */
    public abstract boolean shows(Findings findings);

    /** One that kills goes before the faults, since they would get in each other's way. */
    public boolean goesFirst() {
        return this == EARLY_ACK;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

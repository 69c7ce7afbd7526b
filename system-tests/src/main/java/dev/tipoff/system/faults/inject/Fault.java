package dev.tipoff.system.faults.inject;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One kind of fault, named like {@code kill-notifier}. */
public record Fault(Mode mode, Target target) {

    enum Mode {
        KILL,
        FREEZE,
        CUT,
        HANG,
        DEFER,
        REFUSE,
        DROP,
        STOP,
        REFUSE_ALL,
        REFUSE_SOME,
        DELETE;

        boolean suits(Target target) {
            return switch (this) {
                case KILL, FREEZE -> target != Target.RELAY && !target.isData();
                case DELETE -> target.isData();
                case CUT -> target == Target.RELAY || target.isServer();
                default -> target == Target.RELAY;
            };
        }
    }

    /** The faults of one group take turns, and overlap with those of the others. */
    public enum Group {
        PROGRAMS,
        DRAINS,
        SERVERS,
        RELAY
    }

    public static final List<Fault> ALL = Stream.of(Mode.values())
            .flatMap(mode -> Stream.of(Target.values()).filter(mode::suits).map(target -> new Fault(mode, target)))
            .toList();

    public static Fault named(String name) {
        return ALL.stream()
                .filter(fault -> fault.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + name + "' is none of " + ALL));
    }

    public Group group() {
        return switch (target) {
            case PERCOLATOR, NOTIFIER, SCHEDULER -> Group.PROGRAMS;
            case DRAIN -> Group.DRAINS;
            case KAFKA, ELASTICSEARCH, CASSANDRA, ALERT_INDEX, WINDOW -> Group.SERVERS;
            case RELAY -> Group.RELAY;
        };
    }

    /** Whether it can strike only while there are digests to come. */
    public boolean needsDigests() {
        return target == Target.DRAIN || target == Target.WINDOW;
    }

    @Override
    public String toString() {
        return mode.name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + target.id();
    }
}

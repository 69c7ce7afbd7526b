package dev.tipoff.system.install;

import dev.tipoff.servers.process.Jvm;
import java.util.List;

/** What a program's JVM is set up for. A native binary is the same under either. */
public enum JvmProfile {
    QUICK_START(String.join(" ", Jvm.SHORT_LIVED), "-XX:+UseSerialGC", "-Xms128m"),
    TOP_SPEED("-XX:+UseSerialGC");

    private final String options;

    JvmProfile(String... options) {
        this.options = String.join(" ", options);
    }

    List<String> options() {
        return List.of(options.split(" "));
    }
}

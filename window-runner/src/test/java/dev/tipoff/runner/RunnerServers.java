package dev.tipoff.runner;

import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.testing.TestSettings;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.Map;

/** The real servers and a relay, shared by all of this module's tests. */
public class RunnerServers implements QuarkusTestResourceLifecycleManager {
    public static Inbox inbox;

    @Override
    public Map<String, String> start() {
        inbox = Inbox.start();
        Map<String, String> settings =
                TestSettings.on(ServerKind.KAFKA, ServerKind.ELASTICSEARCH, ServerKind.CASSANDRA);
        settings.put("tipoff.mail.port", Integer.toString(inbox.port()));
        settings.put("tipoff.topics.window-partitions", "1");
        settings.put("tipoff.drain.records-per-pass", "50");
        settings.put("tipoff.immediate.max-per-hour", "2");
        settings.put("tipoff.retry.attempts", "3");
        return settings;
    }

    @Override
    public void stop() {
        inbox.close();
    }
}

package dev.tipoff.notifier;

import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.testing.TestSettings;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.Map;

/** The real servers and a relay, shared by all of this module's tests. */
public class NotifierServers implements QuarkusTestResourceLifecycleManager {

    static Inbox inbox;

    @Override
    public Map<String, String> start() {
        inbox = Inbox.start();
        Map<String, String> settings =
                TestSettings.on(ServerKind.KAFKA, ServerKind.ELASTICSEARCH, ServerKind.CASSANDRA);
        settings.put("tipoff.mail.port", Integer.toString(inbox.port()));
        settings.put("tipoff.api.keys", TestSettings.API_KEY + ",second-key");
        settings.put("tipoff.limits.alerts-per-subscriber", "5");
        settings.put("tipoff.fields.rent", "number");
        settings.put("tipoff.retry.first-delay", "100ms");
        return settings;
    }

    @Override
    public void stop() {
        inbox.close();
    }
}

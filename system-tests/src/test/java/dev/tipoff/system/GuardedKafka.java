package dev.tipoff.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.local.LocalServer;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.process.Lifetime;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.servers.process.RunningProcess;
import dev.tipoff.system.install.Install;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/** A broker with an authorizer. The programs log in as one user, and the scenario may do anything on the plain listener. */
final class GuardedKafka implements AutoCloseable {

    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final LocalServer server;
    private final String guarded = Loopback.address(Loopback.freePort());
    private final RunningProcess process;
    private final Admin admin;

    GuardedKafka(Path folder) {
        server = LocalServer.in(folder, ServerKind.KAFKA);
        String listeners = "PLAINTEXT://%s,CONTROLLER://%s,SASL_PLAINTEXT://%s"
                .formatted(server.address(), Loopback.address(server.peerPort()), guarded);
        process = server.start(Lifetime.THIS_JVM, """
                        listeners=%s
                        advertised.listeners=%s
                        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT
                        sasl.enabled.mechanisms=PLAIN
                        listener.name.sasl_plaintext.plain.sasl.jaas.config=%s user_tipoff="secret";
                        authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                        super.users=User:ANONYMOUS
                        """.formatted(listeners, listeners, LOGIN))
                .awaitReady();
        admin = Admin.create(Map.of("bootstrap.servers", server.address()));
    }

    String address() {
        return server.address();
    }

    /** Has the install log in, and gives it the rights that docs/deployment.md lists, and no other. */
    void admit(Install install) {
        install.set("kafka.bootstrap.servers", guarded)
                .set("kafka.security.protocol", "SASL_PLAINTEXT")
                .set("kafka.sasl.mechanism", "PLAIN")
                .set("kafka.sasl.jaas.config", LOGIN + "username=\"tipoff\" password=\"secret\";");
        List<AclBinding> rights = new ArrayList<>();
        for (AclOperation operation : List.of(AclOperation.CREATE, AclOperation.READ, AclOperation.WRITE)) {
            rights.add(acl(ResourceType.TOPIC, install.prefix(), operation, AclPermissionType.ALLOW));
        }
        for (String windows : List.of("hourly_", "daily_", "weekly_")) {
            rights.add(
                    acl(ResourceType.TOPIC, install.prefix() + windows, AclOperation.DELETE, AclPermissionType.ALLOW));
        }
        rights.add(acl(ResourceType.GROUP, install.prefix() + "tipoff-", AclOperation.READ, AclPermissionType.ALLOW));
        finish(admin.createAcls(rights).all());
    }

    /** Gives what lifts it again. */
    Runnable deny(AclOperation operation, String topic) {
        AclBinding denial = acl(ResourceType.TOPIC, topic, operation, AclPermissionType.DENY);
        finish(admin.createAcls(List.of(denial)).all());
        return () -> finish(admin.deleteAcls(List.of(denial.toFilter())).all());
    }

    @Override
    public void close() {
        admin.close();
        process.kill();
    }

    private static AclBinding acl(
            ResourceType type, String prefix, AclOperation operation, AclPermissionType permission) {
        return new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:tipoff", "*", operation, permission));
    }

    private static void finish(Future<?> change) {
        assertThat(change).succeedsWithin(Duration.ofMinutes(1));
    }
}

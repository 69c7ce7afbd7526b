package dev.tipoff.system.operations;

import static dev.tipoff.system.operations.OperatorClient.soon;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import dev.tipoff.servers.inbox.Inbox;
import dev.tipoff.servers.local.LocalServer;
import dev.tipoff.servers.local.ServerKind;
import dev.tipoff.servers.process.Lifetime;
import dev.tipoff.servers.process.Loopback;
import dev.tipoff.servers.process.RunningProcess;
import dev.tipoff.servers.testing.TestServers;
import dev.tipoff.system.install.Install;
import dev.tipoff.system.install.ServerAddresses;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;

/** Four servers that each demand TLS and a password. Kafka has a plain listener as well, for the scenario itself. */
final class SecuredServers implements AutoCloseable {
    private static final String USER = "tipoff";
    private static final String PASSWORD = "open-sesame";

    private final TestCertificate certificate;
    private final LocalServer kafka;
    private final LocalServer cassandra;
    private final String kafkaOverTls = Loopback.address(Loopback.freePort());
    private final List<RunningProcess> processes;
    private final SearchTlsProxy search;
    private final Inbox inbox;

    SecuredServers(Path folder, TestCertificate certificate) throws Exception {
        this.certificate = certificate;
        kafka = LocalServer.in(folder, ServerKind.KAFKA);
        cassandra = LocalServer.in(folder, ServerKind.CASSANDRA);
        processes = List.of(
                cassandra.start(Lifetime.THIS_JVM, cassandraSettings()),
                kafka.start(Lifetime.THIS_JVM, kafkaSettings()));
        search = new SearchTlsProxy(TestServers.elasticsearch(), certificate.context(), USER, PASSWORD);
        inbox = Inbox.startGuarded(certificate.context(), USER, PASSWORD);
        processes.forEach(RunningProcess::awaitReady);
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.address()))) {
            ScramCredentialInfo scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
            admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(USER, scram, PASSWORD)))
                    .all()
                    .get();
        }
        soon().ignoreExceptions().untilAsserted(this::logInToCassandra);
    }

    static String kafkaLogin(String password) {
        return "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"" + USER + "\" password=\""
                + password + "\";";
    }

    Inbox inbox() {
        return inbox;
    }

    String plainKafka() {
        return kafka.address();
    }

    Install install(String name) {
        ServerAddresses forCleaningUp =
                new ServerAddresses(kafka.address(), TestServers.elasticsearch(), TestServers.cassandra());
        return new Install(name, forCleaningUp, inbox.port())
                .set("quarkus.tls.own.trust-store.pem.certs", certificate.pem().toString())
                .set("kafka.bootstrap.servers", kafkaOverTls)
                .set("kafka.security.protocol", "SASL_SSL")
                .set("kafka.sasl.mechanism", "SCRAM-SHA-512")
                .set("kafka.sasl.jaas.config", kafkaLogin(PASSWORD))
                .set("kafka.tls-configuration-name", "own")
                .set("quarkus.elasticsearch.hosts", search.address())
                .set("quarkus.elasticsearch.protocol", "https")
                .set("quarkus.elasticsearch.username", USER)
                .set("quarkus.elasticsearch.password", PASSWORD)
                .set("tipoff.elasticsearch.tls-configuration-name", "own")
                .set("tipoff.cassandra.contact-points", cassandra.address())
                .set("tipoff.cassandra.username", "cassandra")
                .set("tipoff.cassandra.password", "cassandra")
                .set("tipoff.cassandra.tls-configuration-name", "own")
                .set("tipoff.mail.security", "starttls")
                .set("tipoff.mail.username", USER)
                .set("tipoff.mail.password", PASSWORD)
                .set("tipoff.mail.tls-configuration-name", "own");
    }

    private String kafkaSettings() {
        String listeners = "PLAINTEXT://%s,CONTROLLER://%s,SASL_SSL://%s"
                .formatted(kafka.address(), Loopback.address(kafka.peerPort()), kafkaOverTls);
        return """
                listeners=%s
                advertised.listeners=%s
                listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
                sasl.enabled.mechanisms=SCRAM-SHA-512
                listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
                ssl.keystore.type=PKCS12
                ssl.keystore.location=%s
                ssl.keystore.password=%s
                """.formatted(listeners, listeners, certificate.store(), TestCertificate.PASSWORD);
    }

    private String cassandraSettings() {
        return """
                authenticator: PasswordAuthenticator
                client_encryption_options:
                  enabled: true
                  optional: false
                  store_type: PKCS12
                  keystore: %s
                  keystore_password: %s
                """.formatted(certificate.store(), TestCertificate.PASSWORD);
    }

    /** Cassandra makes its first user some time after it has opened its port. */
    private void logInToCassandra() {
        CqlSession.builder()
                .addContactPoint(Loopback.socket(cassandra.port()))
                .withLocalDatacenter("datacenter1")
                .withSslContext(certificate.context())
                .withAuthCredentials("cassandra", "cassandra")
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                        .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                        .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                        .build())
                .build()
                .close();
    }

    @Override
    public void close() {
        inbox.close();
        search.close();
        processes.forEach(RunningProcess::kill);
    }
}

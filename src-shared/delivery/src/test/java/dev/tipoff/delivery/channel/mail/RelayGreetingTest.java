package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tipoff.servers.process.Jvm;
import dev.tipoff.servers.process.Loopback;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the client says up to MAIL FROM, to a relay that offers STARTTLS with a self-signed certificate of another name. */
class RelayGreetingTest {
    private static final String PASSWORD = "store-password";
    private static SSLContext tls;

    @BeforeAll
    static void makeCertificate(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("relay.p12");
        List<String> keytool =
                new ArrayList<>(List.of(Jvm.home().resolve("bin/keytool").toString(), "-keystore", store.toString()));
        keytool.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=snakeoil", "-storepass", PASSWORD));
        assertThat(new ProcessBuilder(keytool).start().waitFor()).isZero();
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
    }

    @Test
    void opportunisticMailIsEncryptedWhateverTheCertificate() throws IOException {
        assertThat(commands(Map.of())).map(RelayGreetingTest::verb).containsExactly("EHLO", "STARTTLS", "EHLO", "MAIL");
    }

    @ParameterizedTest
    @CsvSource({"opportunistic, desk", "starttls, desk", "starttls, ''"})
    void aPasswordOrARequiredTlsNeedsAVerifiedCertificate(String security, String user) throws IOException {
        assertThat(commands(Map.of(
                        "tipoff.mail.security",
                        security,
                        "tipoff.mail.username",
                        user,
                        "tipoff.mail.password",
                        "secret")))
                .map(RelayGreetingTest::verb)
                .containsExactly("EHLO", "STARTTLS");
    }

    @Test
    void aPasswordIsNotOfferedAsAToken() throws IOException {
        assertThat(commands(Map.of(
                        "tipoff.mail.security",
                        "none",
                        "tipoff.mail.username",
                        "desk",
                        "tipoff.mail.password",
                        "secret")))
                .filteredOn(command -> command.startsWith("AUTH"))
                .singleElement()
                .asString()
                .startsWith("AUTH PLAIN");
    }

    @Test
    void theEhloNameIsNotTheSendersDomainAndCanBeSet() throws IOException {
        assertThat(commands(Map.of()).get(0)).matches("EHLO (\\[.+]|.+\\..+)").isNotEqualTo("EHLO example.org");
        assertThat(commands(Map.of("tipoff.mail.ehlo-name", "alerts.example.org")))
                .startsWith("EHLO alerts.example.org");
    }

    @ParameterizedTest
    @CsvSource({
        "web1.example.org, 192.0.2.1, web1.example.org",
        "Example.org, 192.0.2.1, [192.0.2.1]",
        "notifier-7f3c, 192.0.2.1, [192.0.2.1]",
        "localhost.localdomain, 127.0.0.1, [127.0.0.1]",
        "notifier-7f3c, 2001:db8::1, [IPv6:2001:db8:0:0:0:0:0:1]"
    })
    void aHostWithoutAFullNameOfItsOwnGivesItsAddress(String name, String address, String said) throws IOException {
        InetAddress host =
                InetAddress.getByAddress(name, InetAddress.getByName(address).getAddress());
        assertThat(EhloName.of(host, "example.org")).isEqualTo(said);
    }

    private static List<String> commands(Map<String, String> settings) throws IOException {
        try (ServerSocket relay = new ServerSocket(0, 1, Loopback.socket(0).getAddress());
                TestMailer mailer = new TestMailer(relay.getLocalPort(), settings)) {
            CompletableFuture<?> send = CompletableFuture.runAsync(() -> mailer.send("Snow", "Text"));
            relay.setSoTimeout(30_000);
            List<String> commands = new ArrayList<>();
            try (Socket plain = relay.accept()) {
                say(plain, "220 Ready");
                if (converse(plain, commands)) {
                    converse(tls.getSocketFactory().createSocket(plain, null, true), commands);
                }
            } catch (SSLException | SocketException certificateRefused) {
                assertThat(commands).endsWith("STARTTLS");
            }
            send.join();
            return commands;
        }
    }

    /** Gives whether TLS is to start. */
    private static boolean converse(Socket client, List<String> commands) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            commands.add(line);
            switch (verb(line)) {
                case "EHLO" -> say(client, "250-relay\r\n250-STARTTLS\r\n250 AUTH XOAUTH2 PLAIN");
                case "AUTH" -> say(client, line.startsWith("AUTH PLAIN") ? "235 Welcome" : "535 No such token");
                case "STARTTLS" -> {
                    say(client, "220 Go ahead");
                    return true;
                }
                default -> {
                    return false;
                }
            }
        }
        return false;
    }

    private static void say(Socket client, String reply) throws IOException {
        client.getOutputStream().write((reply + "\r\n").getBytes(UTF_8));
    }

    private static String verb(String command) {
        return command.split(" ", 2)[0];
    }
}

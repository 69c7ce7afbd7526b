package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.servers.inbox.Inbox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.james.jdkim.DKIMVerifier;
import org.apache.james.jdkim.api.SignatureRecord;
import org.apache.james.jdkim.exceptions.FailException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DkimTest {

    private static final KeyPair KEYS = keys("RSA", 2048);
    private static final String PEM = pem("PRIVATE KEY", KEYS.getPrivate().getEncoded());

    /** An RSA key's own encoding starts this far into its PKCS #8 wrapping. */
    private static final int PKCS8_HEADER = 26;

    @Test
    void theSignatureCoversBothUnsubscribeHeadersUnderTheSendersDomain() throws Exception {
        byte[] raw = send(Map.of("private-key", PEM), "Snow", "Text");

        SignatureRecord signature = verify(raw);
        assertThat(signature.getDToken().toString()).isEqualTo("example.org");
        assertThat(signature.getHeaderCanonicalisationMethod()).isEqualTo("relaxed");
        assertThat(signature.getBodyCanonicalisationMethod()).isEqualTo("relaxed");
        assertThat(signature.getHeaders())
                .map(CharSequence::toString)
                .contains("From", "To", "Subject", "List-Unsubscribe", "List-Unsubscribe-Post");
        for (String signed : List.of("/unsubscribe/", "One-Click")) {
            byte[] changed =
                    new String(raw, ISO_8859_1).replace(signed, "other").getBytes(ISO_8859_1);
            assertThatThrownBy(() -> verify(changed)).isInstanceOf(FailException.class);
        }
    }

    @Test
    void theSignatureHoldsWhenTheRelayReplacesDateAndMessageIdAsAmazonSesDoes() throws Exception {
        String sent = new String(send(Map.of("private-key", PEM), "Snow", "Text"), ISO_8859_1);

        String relayed = sent.replaceFirst("(?m)^Date: .*", "Date: Mon, 5 Jan 2026 09:21:05 +0000")
                .replaceFirst("(?m)^Message-ID: .*", "Message-ID: <0100018c@relay.example>");

        assertThat(relayed).contains("Date: Mon, 5 Jan 2026", "<0100018c@relay.example>");
        assertThat(verify(relayed.getBytes(ISO_8859_1)).getDToken().toString()).isEqualTo("example.org");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Снег в Москве, 東京の雪, ثلج في عمّان 🌨 и ещё много слов, чтобы заголовок занял несколько строк",
                ".\n..\n.a dot comes first\n.",
                "trailing spaces  \nand a tab\t\n  leading  and  inner",
                "trailing spaces beside é  \n.é \n",
                "blank lines at the end\n \n\t\n\n",
                "\n\nblank lines at the start",
                "other line ends\r\nand\rmore\u2028still\u0085\r\n",
                ""
            })
    void theSignatureHoldsOnTheBytesThatArrive(String text) throws Exception {
        assertThat(verify(send(Map.of("private-key", PEM), text, text))
                        .getSelector()
                        .toString())
                .isEqualTo("news");
    }

    @Test
    void aKeyFileMayBeInTheOlderFormOfOpenssl(@TempDir Path folder) throws Exception {
        byte[] wrapped = KEYS.getPrivate().getEncoded();
        Path file = Files.writeString(
                folder.resolve("dkim.pem"),
                pem("RSA PRIVATE KEY", Arrays.copyOfRange(wrapped, PKCS8_HEADER, wrapped.length)));

        byte[] raw = send(Map.of("private-key-file", file.toString(), "domain", "mail.example.org"), "Snow", "Text");

        assertThat(verify(raw).getDToken().toString()).isEqualTo("mail.example.org");
    }

    @Test
    void aSettingThatCannotBeUsedIsNamed() {
        String elliptic = pem("PRIVATE KEY", keys("EC", 256).getPrivate().getEncoded());
        String weak = pem("PRIVATE KEY", keys("RSA", 512).getPrivate().getEncoded());
        Map.of(
                        Map.<String, String>of(), "exactly one of tipoff.mail.dkim.private-key and",
                        Map.of("private-key", "secret"), "private-key holds no private key",
                        Map.of("private-key", elliptic), "is not an RSA key",
                        Map.of("private-key", weak), "has 512 bits",
                        Map.of("private-key-file", "missing.pem"), "(missing.pem) cannot be read",
                        Map.of("private-key", PEM, "selector", "a; b"), "tipoff.mail.dkim.selector is")
                .forEach((dkim, message) -> assertThatThrownBy(() -> send(dkim, "Snow", "Text"))
                        .isInstanceOf(BadInput.class)
                        .hasMessageContaining(message));
    }

    private static byte[] send(Map<String, String> dkim, String subject, String text) {
        Map<String, String> settings = new HashMap<>(Map.of("tipoff.mail.dkim.selector", "news"));
        dkim.forEach((name, value) -> settings.put("tipoff.mail.dkim." + name, value));
        try (Inbox inbox = Inbox.start();
                TestMailer mailer = new TestMailer(inbox.port(), settings)) {
            assertThat(mailer.send(subject, text)).isEqualTo(RelayReply.ACCEPTED);
            return inbox.mails().get(0).raw();
        }
    }

    private static SignatureRecord verify(byte[] raw) throws IOException, FailException {
        String key = "v=DKIM1; k=rsa; p="
                + Base64.getEncoder().encodeToString(KEYS.getPublic().getEncoded());
        return new DKIMVerifier((method, selector, domain) -> List.of(key))
                .verify(new ByteArrayInputStream(raw))
                .get(0);
    }

    private static String pem(String label, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(der), label);
    }

    private static KeyPair keys(String algorithm, int bits) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}

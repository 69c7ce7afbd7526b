package dev.tipoff.delivery.channel.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tipoff.core.input.BadInput;
import dev.tipoff.core.publication.DkimSettings;
import io.vertx.core.net.impl.pkcs1.PrivateKeyParser;
import io.vertx.ext.mail.CanonicalizationAlgorithm;
import io.vertx.ext.mail.DKIMSignOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.interfaces.RSAPrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the {@code tipoff.mail.dkim} settings into the mail client's, or says what is wrong with them. */
final class Dkim {

    private static final Pattern PEM =
            Pattern.compile("-----BEGIN (RSA )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END (?:RSA )?PRIVATE KEY-----");
    private static final Pattern DNS_NAME = Pattern.compile("[A-Za-z0-9_-]+(\\.[A-Za-z0-9_-]+)*");
    private static final int FEWEST_BITS = 1024;
    private static final int MOST_BITS = 4096;

    private Dkim() {}

    /** Nothing where no DKIM setting is made. */
    static Optional<DKIMSignOptions> options(DkimSettings settings, String senderDomain) {
        if (Stream.of(settings.domain(), settings.selector(), settings.privateKey(), settings.privateKeyFile())
                .allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        return Optional.of(new DKIMSignOptions()
                .setSdid(dnsName("domain", settings.domain().orElse(senderDomain), "example.org"))
                .setSelector(dnsName("selector", settings.selector().orElse(""), "tipoff"))
                .setPrivateKey(Base64.getEncoder().encodeToString(key(settings).getEncoded()))
                .setHeaderCanonAlgo(CanonicalizationAlgorithm.RELAXED)
                .setBodyCanonAlgo(CanonicalizationAlgorithm.RELAXED));
    }

    /** The client's signer leaves blank lines at the end of a part out of its hash, and the client then sends them. */
    static String signable(String part) {
        return part.stripTrailing();
    }

    private static String dnsName(String setting, String value, String example) {
        if (!DNS_NAME.matcher(value.strip()).matches()) {
            throw new BadInput(
                    "tipoff.mail.dkim." + setting + " is \"" + value + "\". Set it to a name such as " + example + ".");
        }
        return value.strip();
    }

    private static RSAPrivateKey key(DkimSettings settings) {
        if (settings.privateKey().isPresent() == settings.privateKeyFile().isPresent()) {
            throw new BadInput(
                    "DKIM needs exactly one of tipoff.mail.dkim.private-key and tipoff.mail.dkim.private-key-file.");
        }
        if (settings.privateKey().isPresent()) {
            // An environment file has no other way to write a line break.
            return parse(
                    "tipoff.mail.dkim.private-key", settings.privateKey().get().replace("\\n", "\n"));
        }
        String file = settings.privateKeyFile().orElseThrow();
        String source = "tipoff.mail.dkim.private-key-file (" + file + ")";
        try {
            return parse(source, Files.readString(Path.of(file), ISO_8859_1));
        } catch (IOException e) {
            throw new BadInput(source + " cannot be read: " + e);
        }
    }

    private static RSAPrivateKey parse(String source, String text) {
        Matcher pem = PEM.matcher(text);
        if (!pem.find()) {
            throw unusable(source, "holds no private key in PEM form, or one with a passphrase");
        }
        RSAPrivateKey key;
        try {
            byte[] der = Base64.getMimeDecoder().decode(pem.group(2));
            key = (RSAPrivateKey) KeyFactory.getInstance("RSA")
                    .generatePrivate(
                            pem.group(1) == null ? new PKCS8EncodedKeySpec(der) : PrivateKeyParser.getRSAKeySpec(der));
        } catch (GeneralSecurityException | RuntimeException e) {
            throw unusable(source, "is damaged, or is not an RSA key");
        }
        int bits = key.getModulus().bitLength();
        if (bits < FEWEST_BITS || bits > MOST_BITS) {
            throw unusable(source, "has " + bits + " bits, and receivers take " + FEWEST_BITS + " to " + MOST_BITS);
        }
        return key;
    }

    private static BadInput unusable(String source, String why) {
        return new BadInput(source + " " + why + ". Make a key with: openssl genrsa -out dkim.pem 2048");
    }
}

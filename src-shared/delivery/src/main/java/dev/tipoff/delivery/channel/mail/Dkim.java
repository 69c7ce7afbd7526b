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

/**
 * Turns the {@code dkim} settings into the mail client's, or says what is wrong with them.
 *
 * @param section where they are, such as {@code tipoff.mail.dkim}
 * @param key as PEM text, in place of {@code keyFile}
 */
record Dkim(
        String section,
        Optional<String> domain,
        Optional<String> selector,
        Optional<String> key,
        Optional<String> keyFile) {

    private static final Pattern PEM =
            Pattern.compile("-----BEGIN (RSA )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END (?:RSA )?PRIVATE KEY-----");
    private static final Pattern DNS_NAME = Pattern.compile("[A-Za-z0-9_-]+(\\.[A-Za-z0-9_-]+)*");
    private static final int FEWEST_BITS = 1024;
    private static final int MOST_BITS = 4096;

    static Dkim of(String section, DkimSettings settings) {
        return new Dkim(
                section, settings.domain(), settings.selector(), settings.privateKey(), settings.privateKeyFile());
    }

    /** With the other's settings where it has none. A key and a key's file count as one. */
    Dkim over(Dkim other) {
        Dkim withKey = key.isPresent() || keyFile.isPresent() ? this : other;
        return isSet()
                ? new Dkim(
                        section, domain.or(other::domain), selector.or(other::selector), withKey.key, withKey.keyFile)
                : other;
    }

    boolean isSet() {
        return Stream.of(domain, selector, key, keyFile).anyMatch(Optional::isPresent);
    }

    /** The same, for mail from this domain. */
    Dkim from(String senderDomain) {
        return isSet() ? new Dkim(section, domain.or(() -> Optional.of(senderDomain)), selector, key, keyFile) : this;
    }

    /** Nothing where no DKIM setting is made. */
    Optional<DKIMSignOptions> options() {
        if (!isSet()) {
            return Optional.empty();
        }
        return Optional.of(new DKIMSignOptions()
                .setSdid(dnsName("domain", domain.orElse(""), "example.org"))
                .setSelector(dnsName("selector", selector.orElse(""), "tipoff"))
                .setPrivateKey(Base64.getEncoder().encodeToString(privateKey().getEncoded()))
                .setHeaderCanonAlgo(CanonicalizationAlgorithm.RELAXED)
                .setBodyCanonAlgo(CanonicalizationAlgorithm.RELAXED));
    }

    /** The client's signer leaves blank lines at the end of a part out of its hash, and the client then sends them. */
    static String signable(String part) {
        return part.stripTrailing();
    }

    private String dnsName(String setting, String value, String example) {
        if (!DNS_NAME.matcher(value.strip()).matches()) {
            throw new BadInput(
                    section + "." + setting + " is \"" + value + "\". Set it to a name such as " + example + ".");
        }
        return value.strip();
    }

    private RSAPrivateKey privateKey() {
        if (key.isPresent() == keyFile.isPresent()) {
            throw new BadInput(
                    "DKIM needs exactly one of " + section + ".private-key and " + section + ".private-key-file.");
        }
        if (key.isPresent()) {
            // An environment file has no other way to write a line break.
            return parse(section + ".private-key", key.get().replace("\\n", "\n"));
        }
        String file = keyFile.orElseThrow();
        String source = section + ".private-key-file (" + file + ")";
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
